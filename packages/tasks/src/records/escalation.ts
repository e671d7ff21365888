import { existsSync, readFileSync, statSync } from "node:fs";
import { decodeLoosely, parseJson, writeJson } from "@anu/files";
import type { Workspace } from "@anu/workspace";
import { maskSecrets } from "@anu/workspace";
import * as z from "zod";
import { isTaskId, taskFiles } from "../task-files.ts";

/** A task's `.escalate` marker. */
export interface Escalation {
  recorded_at: string;
  reason: string;
  /** Whether the operator has since acknowledged the task, or handed it on. */
  isAnswered: boolean;
}

/** Agents write the marker by hand too, as plain text or with nothing in it. */
function reasonIn(file: string): string {
  const text = decodeLoosely(readFileSync(file)).trim();
  try {
    return z.object({ reason: z.string() }).parse(parseJson(text, file)).reason;
  } catch {
    return text || "no reason was given";
  }
}

/** Why and when a task was handed back to the operator, if it was. */
export function readEscalation(workspace: Workspace, taskId: string): Escalation | undefined {
  if (!isTaskId(taskId)) return undefined;
  const { marker } = taskFiles(workspace, taskId);
  const [raised, acked] = [marker("escalate"), marker("escalate.acked")].map((file) =>
    statSync(file, { throwIfNoEntry: false }),
  );
  if (!raised?.isFile()) return undefined;
  return {
    recorded_at: raised.mtime.toISOString(),
    reason: maskSecrets(reasonIn(marker("escalate"))).slice(0, 2000),
    isAnswered: (acked?.mtimeMs ?? 0) >= raised.mtimeMs || existsSync(marker("superseded_by")),
  };
}

function markerRecord(schema: string, task_id: string, reason: string | undefined): object {
  return { schema, task_id, recorded_at: new Date().toISOString(), reason };
}

/** Writes a task's `.escalate`. */
export function writeEscalation(workspace: Workspace, taskId: string, reason: string): void {
  const file = taskFiles(workspace, taskId).marker("escalate");
  writeJson(file, markerRecord("anu.escalation.v1", taskId, reason));
}

/** Writes a task's `.escalate.acked`. */
export function writeAcknowledgement(workspace: Workspace, taskId: string, reason?: string): void {
  const file = taskFiles(workspace, taskId).marker("escalate.acked");
  writeJson(file, markerRecord("anu.acknowledgement.v1", taskId, reason));
}
