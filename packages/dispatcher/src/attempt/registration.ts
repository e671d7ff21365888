import { existsSync } from "node:fs";
import { messageOf } from "@anu/files";
import { identifyProcess, livenessOf } from "@anu/processes";
import {
  CLOSING_MARKERS,
  isRunning,
  isTaskId,
  type TaskEntry,
  taskFiles,
  updateRegistry,
} from "@anu/tasks";
import { findCheckout, maskSecrets, type Workspace } from "@anu/workspace";
import { setEarlierAttemptAside } from "./set-aside.ts";

/** One attempt at a task. Its start time tells it from a later one. */
export interface AttemptKey {
  workspace: Workspace;
  taskId: string;
  startTime: TaskEntry["start_time"];
}

/** What an attempt starts with. With `needsCheckout`, no other agent may be at work there. */
export interface Claim {
  entry: Pick<TaskEntry, "owner" | "ttl_hours" | "worktree" | "branch"> & { project_root: string };
  needsCheckout: boolean;
  redoes: readonly string[];
}

/** `presumed` is a running task with no process to ask, which nobody has closed. */
function activityOf(
  workspace: Workspace,
  id: string,
  entry: TaskEntry,
): "live" | "presumed" | "over" {
  if (!isRunning(entry) || entry.exited_at) return "over";
  const process = entry.pid ? { ...entry, pid: entry.pid } : entry.supervisor;
  const liveness = process ? livenessOf(process) : "unknown";
  if (liveness !== "unknown") return liveness === "alive" ? "live" : "over";
  const isClosed =
    isTaskId(id) &&
    CLOSING_MARKERS.some((name) => existsSync(taskFiles(workspace, id).marker(name)));
  return isClosed ? "over" : "presumed";
}

const checkoutOf = (root: string): string => findCheckout(root)?.root ?? root;

function refuseConflicts(
  workspace: Workspace,
  taskId: string,
  claim: Claim,
  tasks: Map<string, TaskEntry>,
): void {
  const checkout = claim.needsCheckout && checkoutOf(claim.entry.project_root);
  for (const [id, entry] of tasks) {
    if (id !== taskId && !checkout) continue;
    const activity = activityOf(workspace, id, entry);
    if (activity === "over" || (activity === "presumed" && claim.redoes.includes(id))) continue;
    const wayOut =
      activity === "live" ? "wait for it" : `run \`anu task ack ${id}\` if its agent is gone`;
    if (id === taskId)
      throw new Error(`${id} is already running; ${wayOut}, or pass another --task-id`);
    const root = entry.project_root ?? entry.worktree;
    if (root && existsSync(root) && checkoutOf(root) === checkout) {
      throw new Error(
        `${checkout}: ${id} is running in this checkout; add --worktree, or ${wayOut}`,
      );
    }
  }
}

/** Registers a new attempt, with this process answering for it until its agent starts. */
export function claimTask(workspace: Workspace, taskId: string, claim: Claim): Promise<AttemptKey> {
  return updateRegistry(workspace, (tasks, patch) => {
    refuseConflicts(workspace, taskId, claim, tasks);
    const startTime = new Date().toISOString();
    setEarlierAttemptAside(workspace, taskId, tasks, startTime);
    const earlierFields = Object.keys(tasks.get(taskId) ?? {});
    patch(taskId, {
      ...Object.fromEntries(earlierFields.map((field) => [field, undefined])),
      status: "running",
      start_time: startTime,
      ...claim.entry,
      supervisor: identifyProcess(),
    });
    return { workspace, taskId, startTime };
  });
}

/** Changes an attempt's entry, unless a later attempt has taken its place. */
export function patchAttempt(
  { workspace, taskId, startTime }: AttemptKey,
  fields: (entry: TaskEntry) => Partial<TaskEntry>,
): Promise<void> {
  return updateRegistry(workspace, (tasks, patch) => {
    const entry = tasks.get(taskId);
    if (entry && entry.start_time === startTime) patch(taskId, fields(entry));
  });
}

/** Closes an attempt whose agent never started, and gives the error back to be thrown. */
export async function failAttempt(attempt: AttemptKey, error: unknown): Promise<unknown> {
  await patchAttempt(attempt, () => ({
    status: "failed",
    status_reason: maskSecrets(messageOf(error)),
    end_time: new Date().toISOString(),
  }));
  return error;
}
