import { statSync, unlinkSync } from "node:fs";
import { memoryPath, type Workspace } from "@anu/workspace/hook";
import { hashOf } from "../judge/marker.ts";
import type { HookMarker } from "../records/hook-marker.ts";
import { attempt } from "./stored.ts";

/** An approval that nobody has used lapses after this long. */
export const APPROVAL_HOURS = 24;

/** Where the approval of a call is kept. The same text in another folder is another call. */
export function approvalFile(workspace: Workspace, marker: HookMarker): string {
  const call = [marker.requested_command_hash, marker.cwd, marker.background].join("\0");
  return memoryPath(workspace, "approvals", `${hashOf(call).slice(0, 32)}.json`);
}

/** Uses up a call's approval. Only one of several hooks can remove the file, so it counts once. */
export function takeApproval(workspace: Workspace, marker: HookMarker, now: number): boolean {
  const file = approvalFile(workspace, marker);
  const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats || now - stats.mtimeMs > APPROVAL_HOURS * 3_600_000) return false;
  return attempt(() => unlinkSync(file) === undefined) ?? false;
}
