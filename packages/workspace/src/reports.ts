import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Workspace } from "./locate.ts";
import { taskFiles } from "./task-files.ts";

/** A task's report: the newest of `<id>.md` and `<id>-<slug>.md`. */
export function findReport(workspace: Workspace, taskId: string): string | undefined {
  const { report, task } = taskFiles(workspace, taskId);
  const folder = dirname(report);
  // `fix-login.md` is not the report of `fix` when `fix-login` is a task itself.
  const isAnotherTasks = (name: string): boolean =>
    [...name.matchAll(/-|\.md$/g)].some(
      ({ index }) =>
        index > taskId.length && existsSync(join(dirname(task), `${name.slice(0, index)}.md`)),
    );
  const isReport = (name: string): boolean =>
    name === `${taskId}.md` ||
    (name.startsWith(`${taskId}-`) && name.endsWith(".md") && !isAnotherTasks(name));
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter(isReport)
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}
