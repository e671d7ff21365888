import { cpSync, existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { writeJson } from "@anu/files";
import { findReport, type TaskEntry, taskFiles, type Workspace } from "@anu/workspace";

/** A task's markers and results. `task-5.1.done` is not task-5's. */
function eventFilesOf({ events }: Workspace, taskId: string, allIds: string[]): string[] {
  const prefix = `${taskId}.`;
  const longerIds = allIds.filter((id) => id.startsWith(prefix));
  return (existsSync(events) ? readdirSync(events) : [])
    .filter((name) => name.startsWith(prefix) && !/^\d+[.+]/.test(name.slice(prefix.length)))
    .filter((name) => !longerIds.some((id) => name.startsWith(`${id}.`)))
    .map((name) => join(events, name));
}

/** Moves what an earlier attempt left to `memory/attempts/<id>/<time>/`, where it proves nothing. */
export function setEarlierAttemptAside(
  workspace: Workspace,
  taskId: string,
  tasks: ReadonlyMap<string, TaskEntry>,
  now: string,
): void {
  const folder = join(workspace.memory, "attempts", taskId, now.replaceAll(":", ""));
  const placeFor = (file: string): string => join(folder, relative(workspace.memory, file));
  const move = (file: string): void => {
    mkdirSync(dirname(placeFor(file)), { recursive: true });
    renameSync(file, placeFor(file));
  };
  const { task, snapshot, heartbeat, log } = taskFiles(workspace, taskId);
  // These two are replaced in one step later on; the task may be the very file being dispatched.
  for (const file of [task, snapshot].filter(existsSync)) cpSync(file, placeFor(file));
  const events = eventFilesOf(workspace, taskId, [...tasks.keys()]);
  [...events, heartbeat, log].filter(existsSync).forEach(move);
  for (let report = findReport(workspace, taskId); report; report = findReport(workspace, taskId)) {
    move(report);
  }
  const entry = tasks.get(taskId);
  if (entry) writeJson(join(folder, "entry.json"), { schema: "anu.attempt.v1", ...entry });
}
