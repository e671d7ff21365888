import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { filesIn } from "@anu/files";
import { taskFiles } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { sha256 } from "../digest.ts";

/** S4: a task's result file, by its path from the workspace. */
export interface ResultFile {
  path: string;
  sha256: string;
}

/** Marks what a CI watcher wrote for a task, which does not stand in for the agent's own result. */
export const WATCH_SLUG = "ci-watch";

/** A slug has no dot, or the results of task-554.1 would pass for those of task-554. */
function isResultOf(taskId: string, file: string): boolean {
  const name = basename(file);
  const rest = name.slice(taskId.length);
  return name.startsWith(taskId) && /^\.(result|[^.]+-result-[^/]+)\.json$/.test(rest);
}

function usualResult(workspace: Workspace, taskId: string): string | undefined {
  const { result } = taskFiles(workspace, taskId);
  if (existsSync(result)) return result;
  return filesIn(workspace.events, ".json")
    .filter((file) => isResultOf(taskId, file) && !file.includes(`.${WATCH_SLUG}-result-`))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}

/** The task's result that `named` points to; failing such a name, the plain one or the newest. */
export function findResult(
  workspace: Workspace,
  taskId: string,
  named?: string,
): ResultFile | undefined {
  const file =
    named && isResultOf(taskId, named)
      ? join(workspace.events, basename(named))
      : usualResult(workspace, taskId);
  if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  return { path: relative(workspace.directory, file), sha256: sha256(readFileSync(file)) };
}
