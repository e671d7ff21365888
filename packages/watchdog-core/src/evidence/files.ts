import { readFileSync, statSync } from "node:fs";
import { decodeLoosely } from "@anu/files";
import { isTaskId, TASK_MARKERS, taskFiles } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { type Attempt, during } from "./attempt.ts";
import type { Evidence } from "./evidence.ts";

/** When a file was last written, if it exists and that was during the attempt. */
export function writtenDuring(attempt: Pick<Attempt, "since">, file: string): number | undefined {
  return during(attempt, statSync(file, { throwIfNoEntry: false })?.mtimeMs);
}

/** Other tools may leave `.superseded_by` empty, or write more than an id in it. */
function successorIn(file: string): string | undefined {
  const text = decodeLoosely(readFileSync(file)).trim();
  return isTaskId(text) ? text : undefined;
}

/** A task's markers and last heartbeat, asked for by name so that old events cost nothing. */
export function readSignals(
  workspace: Workspace,
  attempt: Attempt,
): Pick<Evidence, "markers" | "successor" | "heartbeatAt"> {
  const { marker, heartbeat } = taskFiles(workspace, attempt.id);
  const markers = TASK_MARKERS.filter((name) => writtenDuring(attempt, marker(name)) !== undefined);
  return {
    markers,
    successor: markers.includes("superseded_by") ? successorIn(marker("superseded_by")) : undefined,
    heartbeatAt: writtenDuring(attempt, heartbeat),
  };
}
