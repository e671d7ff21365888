import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "@anu/files";
import type { Workspace } from "@anu/workspace";
import { memoryPath } from "@anu/workspace";
import { checkTaskId } from "../id.ts";

/** The ids that a file could be the report of: `a-b.md` of `a` and of `a-b`. */
function possibleOwners(name: string): string[] {
  return Array.from(name.matchAll(/-|\.md$/g), ({ index }) => name.slice(0, index));
}

/** Lists the reports once, and gives a finder of all of one task's, newest first. */
export function reportsFinder(workspace: Workspace): (taskId: string) => string[] {
  const folder = memoryPath(workspace, "reports");
  const byOwner = new Map<string, string[]>();
  for (const name of namesIn(folder)) {
    for (const id of name.endsWith(".md") ? possibleOwners(name) : []) {
      byOwner.get(id)?.push(name) ?? byOwner.set(id, [name]);
    }
  }
  return (taskId) => {
    // `fix-login.md` is not the report of `fix` when `fix-login` is a task itself.
    const isAnotherTask = (id: string): boolean =>
      id.length > taskId.length && existsSync(memoryPath(workspace, "tasks", `${id}.md`));
    return (byOwner.get(checkTaskId(taskId)) ?? [])
      .filter((name) => !possibleOwners(name).some(isAnotherTask))
      .map((name) => join(folder, name))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  };
}

/** Lists the reports once, and gives a `findReport` for callers that ask about many tasks. */
export function reportFinder(workspace: Workspace): (taskId: string) => string | undefined {
  const reportsOf = reportsFinder(workspace);
  return (taskId) => reportsOf(taskId)[0];
}

/** A task's report: the newest of `<id>.md` and `<id>-<slug>.md`. */
export function findReport(workspace: Workspace, taskId: string): string | undefined {
  return reportFinder(workspace)(taskId);
}
