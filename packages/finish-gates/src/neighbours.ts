import { existsSync, realpathSync } from "node:fs";
import { parseTask, type TaskScope } from "@anu/documents";
import { readTextIfPresent } from "@anu/files";
import { checkoutOf, folderOf, isTaskId, lastWorkedAt, readSnapshot, taskFiles } from "@anu/tasks";
import { scopeMatcher } from "@anu/tasks/scope";
import type { Workspace } from "@anu/workspace";
import type { Submission } from "./submission.ts";

/** Another task that was at work in the same checkout at the same time. */
export interface Neighbour {
  taskId: string;
  mayChange(file: string): boolean;
}

function scopeOf(workspace: Workspace, taskId: string): TaskScope {
  const recorded = readSnapshot(workspace, taskId)?.scope;
  const { task } = taskFiles(workspace, taskId);
  return recorded ?? parseTask(readTextIfPresent(task) ?? "", taskId, task).scope;
}

/** The tasks whose edits cannot be told from this one's. */
export function findNeighbours(submission: Submission): Neighbour[] {
  const { workspace, registry, project, task, editsSince = Date.now() } = submission;
  const checkout = checkoutOf(project.root);
  const neighbours: Neighbour[] = [];
  for (const [taskId, entry] of registry) {
    const folder = folderOf(entry);
    if (taskId === task.id || !isTaskId(taskId) || !folder) continue;
    if (lastWorkedAt(workspace, taskId, entry) <= editsSince || !existsSync(folder)) continue;
    const projectRoot = realpathSync(folder);
    if (checkoutOf(projectRoot) !== checkout) continue;
    const judge = scopeMatcher(scopeOf(workspace, taskId), { taskId, projectRoot, workspace });
    neighbours.push({ taskId, mayChange: (file) => judge(file).kind === "allowed" });
  }
  return neighbours;
}
