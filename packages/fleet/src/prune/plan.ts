import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "@anu/files";
import {
  isRunning,
  isTaskId,
  openReverifyRequests,
  parseTime,
  readCallbacks,
  readHookMarkers,
  reportsFinder,
  type TaskEntry,
  taskEventFinder,
  taskFiles,
  type Workspace,
} from "@anu/workspace";
import { labelsByHit } from "../audit/hits.ts";
import { readable } from "../records.ts";
import { DAY_MS } from "../time.ts";

const modifiedAt = (file: string): number | undefined =>
  statSync(file, { throwIfNoEntry: false })?.mtimeMs;

/** The markers from before `cutoff`. A labelled one stays, since the rates rest on it. */
export function oldMarkers(workspace: Workspace, cutoff: number): string[] {
  const labels = labelsByHit(workspace);
  const files: string[] = [];
  for (const { id, file, record } of readable(readHookMarkers(workspace))) {
    if (Date.parse(record.recorded_at_kst) < cutoff && !labels.has(id)) files.push(file);
  }
  return files;
}

/** The hook's notes on a session, and an unused approval, both count for a day at most. */
export function spentFiles({ memory }: Workspace, now: number): string[] {
  return ["cache/sessions", "approvals"]
    .flatMap((folder) => filesIn(join(memory, folder), ".json"))
    .filter((file) => now - (modifiedAt(file) ?? now) > DAY_MS);
}

/** A finished task, with every file that goes to the archive with it. */
export interface OldTask {
  id: string;
  entry: TaskEntry;
  files: string[];
}

/** Other tools have statuses such as `queued`, which are not running and not over either. */
const OVER = /^(?:completed?|done|finished|failed|cancell?ed|escalated|superseded)$/i;

function isOver(entry: TaskEntry): boolean {
  return !isRunning(entry) && (OVER.test(entry.status.trim()) || entry.end_time !== undefined);
}

/** A task with no time on record is never old. */
function endedAt({ entry, files }: OldTask): number {
  const lastSigns = (): number[] =>
    [parseTime(entry.start_time), parseTime(entry.exited_at), ...files.map(modifiedAt)].flatMap(
      (time) => time ?? [],
    );
  const time = parseTime(entry.end_time) ?? Math.max(...lastSigns());
  return Number.isFinite(time) ? time : Number.POSITIVE_INFINITY;
}

/** The tasks that ended before `cutoff`, less those whose result is still to be collected or checked. */
export function oldTasks(
  workspace: Workspace,
  tasks: Map<string, TaskEntry>,
  cutoff: number,
): OldTask[] {
  const waiting = readCallbacks(workspace).filter(({ status }) => status === "waiting");
  const open = new Set(
    [...waiting, ...openReverifyRequests(workspace)].map(({ task_id }) => task_id),
  );
  const eventsOf = taskEventFinder(workspace, tasks.keys());
  const reportsOf = reportsFinder(workspace);
  return [...tasks]
    .filter(([id, entry]) => isOver(entry) && isTaskId(id) && !open.has(id))
    .map(([id, entry]) => {
      const { task, snapshot, heartbeat, log } = taskFiles(workspace, id);
      // Without its independent result, a reverify request would open again.
      const events = eventsOf(id).filter((file) => !file.includes(".independent_anu_reverify."));
      const own = [task, snapshot, heartbeat, log, join(workspace.memory, "attempts", id)];
      return { id, entry, files: [...reportsOf(id), ...events, ...own.filter(existsSync)] };
    })
    .filter((task) => endedAt(task) < cutoff);
}
