import type { Workspace } from "@anu/workspace/hook";

/** Markers that say a task is finished. */
export const DONE_MARKERS = ["done", "done.acked", "done.notified"] as const;
/** Markers that say the operator has been told about a task. */
export const ESCALATE_MARKERS = ["escalate", "escalate.acked"] as const;
/** Markers that say a long, quiet step is under way. */
export const PROGRESS_MARKERS = [
  "codex-gate",
  "qc-done",
  "done.merging",
  "pr-creating",
  "external-running",
] as const;

/** Markers that say nobody waits for a task's agent any more. */
export const CLOSING_MARKERS = [...DONE_MARKERS, ...ESCALATE_MARKERS, "superseded_by"] as const;

/** Every marker of a task. */
export const TASK_MARKERS = [...CLOSING_MARKERS, ...PROGRESS_MARKERS] as const;

/** What follows `<id>.` in the name of a task's marker. */
export type TaskMarker = (typeof TASK_MARKERS)[number];

function isIdLetter(letter: string): boolean {
  const isBeyondAscii = letter > "\u00a0" && letter < "\ud800";
  return isBeyondAscii || "abcdefghijklmnopqrstuvwxyz0123456789._+-".includes(letter.toLowerCase());
}

/** Whether `id` can name a task's files without leaving their folder. */
export function isTaskId(id: string): boolean {
  // Spelled without a regular expression, which the hook would have to compile on every call.
  const startsWell = ![".", "+", "-", "__"].some((start) => id.startsWith(start));
  return (
    startsWell &&
    id.length > 0 &&
    id.length <= 120 &&
    !id.includes("..") &&
    [...id].every(isIdLetter)
  );
}

/** Gives `id` back, or explains why it is no task id. */
export function checkTaskId(id: string): string {
  if (isTaskId(id)) return id;
  throw new Error(
    `${JSON.stringify(id)} is not a task id; use up to 120 letters, digits, ".", "+", "_" and "-", as in task-2389`,
  );
}

/** Where one task's files are. */
export interface TaskFiles {
  task: string;
  /** The usual name of the report; `<id>-<slug>.md` beside it counts too. */
  report: string;
  snapshot: string;
  heartbeat: string;
  log: string;
  result: string;
  /** The folder of its earlier attempts. */
  attempts: string;
  marker(name: TaskMarker): string;
}

/** The paths of one task's files. An id that could leave its folder is refused. */
export function taskFiles({ memory, events }: Workspace, id: string): TaskFiles {
  checkTaskId(id);
  return {
    task: `${memory}/tasks/${id}.md`,
    report: `${memory}/reports/${id}.md`,
    snapshot: `${memory}/snapshots/${id}.json`,
    heartbeat: `${memory}/heartbeats/${id}.heartbeat`,
    log: `${memory}/logs/${id}.log`,
    result: `${events}/${id}.result.json`,
    attempts: `${memory}/attempts/${id}`,
    marker: (name) => `${events}/${id}.${name}`,
  };
}

/** Where the files that are set aside at an ISO `time` go, so that they prove nothing. */
export function attemptFolder(workspace: Workspace, id: string, time: string): string {
  return `${taskFiles(workspace, id).attempts}/${time.replaceAll(":", "")}`;
}
