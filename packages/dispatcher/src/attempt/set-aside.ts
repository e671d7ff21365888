import { cpSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { writeJson } from "@anu/files";
import {
  attemptFolder,
  reportsFinder,
  type TaskEntry,
  taskEventFinder,
  taskFiles,
} from "@anu/tasks";
import type { Workspace } from "@anu/workspace";

/** Moves what an earlier attempt left to `memory/attempts/<id>/<time>/`, where it proves nothing. */
export function setEarlierAttemptAside(
  workspace: Workspace,
  taskId: string,
  tasks: ReadonlyMap<string, TaskEntry>,
  now: string,
): void {
  const folder = attemptFolder(workspace, taskId, now);
  const placeFor = (file: string): string => join(folder, relative(workspace.memory, file));
  const move = (file: string): void => {
    mkdirSync(dirname(placeFor(file)), { recursive: true });
    renameSync(file, placeFor(file));
  };
  const { task, snapshot, heartbeat, log } = taskFiles(workspace, taskId);
  // These two are replaced in one step later on; the task may be the very file being dispatched.
  for (const file of [task, snapshot].filter(existsSync)) cpSync(file, placeFor(file));
  const events = taskEventFinder(workspace, [taskId, ...tasks.keys()])(taskId);
  const reports = reportsFinder(workspace)(taskId);
  [...events, ...reports, heartbeat, log].filter(existsSync).forEach(move);
  const entry = tasks.get(taskId);
  if (entry) writeJson(join(folder, "entry.json"), { schema: "anu.attempt.v1", ...entry });
}
