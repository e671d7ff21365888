import { readFileSync, statSync } from "node:fs";
import { decodeLoosely, parseJson, writeText } from "@anu/files";
import type { Workspace } from "@anu/workspace";
import { maskSecrets, prepareMemory, writeRecord } from "@anu/workspace";
import * as z from "zod";
import { taskFiles } from "../files/paths.ts";
import { checkTaskId, isTaskId } from "../id.ts";

/** A task's `.escalate` marker. */
export interface Escalation {
  recorded_at: string;
  reason: string;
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
  const file = taskFiles(workspace, taskId).marker("escalate");
  const raised = statSync(file, { throwIfNoEntry: false });
  if (!raised?.isFile()) return undefined;
  return {
    recorded_at: raised.mtime.toISOString(),
    reason: maskSecrets(reasonIn(file)).slice(0, 2000),
  };
}

function markerRecord(schema: string, task_id: string, reason: string | undefined): object {
  return { schema, task_id, recorded_at: new Date().toISOString(), reason };
}

/** Writes a task's `.escalate`. */
export function writeEscalation(workspace: Workspace, taskId: string, reason: string): void {
  const file = taskFiles(workspace, taskId).marker("escalate");
  writeRecord(workspace, file, markerRecord("anu.escalation.v1", taskId, reason));
}

/** Writes a task's `.escalate.acked`. */
export function writeAcknowledgement(workspace: Workspace, taskId: string, reason?: string): void {
  const file = taskFiles(workspace, taskId).marker("escalate.acked");
  writeRecord(workspace, file, markerRecord("anu.acknowledgement.v1", taskId, reason));
}

/** Notes that another task takes this one over. */
export function supersedeTask(workspace: Workspace, taskId: string, successorId: string): void {
  if (checkTaskId(successorId) === taskId) {
    throw new Error(`${taskId} cannot supersede itself; name the new task`);
  }
  prepareMemory(workspace);
  writeText(taskFiles(workspace, taskId).marker("superseded_by"), `${successorId}\n`);
}

/** The task that took this one over. Other tools may leave the marker empty, or write more in it. */
export function readSuccessor(workspace: Workspace, taskId: string): string | undefined {
  const file = taskFiles(workspace, taskId).marker("superseded_by");
  const text = decodeLoosely(readFileSync(file)).trim();
  return isTaskId(text) ? text : undefined;
}
