import { existsSync, realpathSync } from "node:fs";
import { parseTask, type TaskScope } from "@anu/documents";
import { readTextIfPresent } from "@anu/files";
import { isRunning, isTaskId, parseTime, readSnapshot, taskFiles } from "@anu/tasks";
import { scopeMatcher } from "@anu/tasks/scope";
import { findCheckout, type Workspace } from "@anu/workspace";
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
  const { workspace, registry, project, task, startedAt = Date.now() } = submission;
  const checkout = findCheckout(project.root)?.root;
  const wasLaunched = registry.get(task.id)?.supervisor !== undefined;
  return [...registry].flatMap(([taskId, entry]) => {
    const root = entry.project_root ?? entry.worktree;
    const endedAt = parseTime(entry.end_time ?? entry.exited_at);
    // Dispatch launches no agent beside a live one, so an earlier one was gone, exit on record or not.
    const hadEnded =
      wasLaunched && entry.supervisor && (parseTime(entry.start_time) ?? 0) < startedAt;
    const overlaps = endedAt === undefined ? isRunning(entry) && !hadEnded : endedAt > startedAt;
    if (taskId === task.id || !isTaskId(taskId) || !overlaps || !root || !existsSync(root))
      return [];
    const projectRoot = realpathSync(root);
    if (findCheckout(projectRoot)?.root !== checkout) return [];
    const judge = scopeMatcher(scopeOf(workspace, taskId), { taskId, projectRoot, workspace });
    return { taskId, mayChange: (file) => judge(file).kind === "allowed" };
  });
}
