import { existsSync } from "node:fs";
import { findCheckout, isWithin, type Workspace } from "@anu/workspace/hook";
import type { TaskEntry } from "./records/entry.ts";
import { isAtWork, readState, type TaskState } from "./state/state.ts";

/** Tasks by id. The hook passes the registry unchecked, where an entry may be anything. */
type Entries = Iterable<[string, TaskEntry | null]>;

/** The folder that a task works in, if that is on record. */
export function folderOf(entry: TaskEntry): string | undefined {
  const folder = entry.project_root ?? entry.worktree;
  return typeof folder === "string" ? folder : undefined;
}

/** The work tree that holds a folder. Outside git, the folder stands for itself. */
export function checkoutOf(folder: string): string {
  return findCheckout(folder)?.root ?? folder;
}

/** The tasks whose agents are at work in the work tree that holds `folder`. */
export function tasksAtWorkIn(
  workspace: Workspace,
  entries: Entries,
  folder: string,
): { id: string; state: TaskState }[] {
  const checkout = checkoutOf(folder);
  const found = [];
  for (const [id, entry] of entries) {
    const own = entry && folderOf(entry);
    if (!entry || !own || !isWithin(own, checkout)) continue;
    const state = readState(workspace, id, entry);
    // A worktree may lie inside the checkout, and is not part of it.
    if (isAtWork(state) && existsSync(own) && checkoutOf(own) === checkout)
      found.push({ id, state });
  }
  return found;
}

/** The task that a session in `cwd` works on, if exactly one is at work there. */
export function taskOfCheckout(
  workspace: Workspace,
  entries: Entries,
  cwd: string,
): string | undefined {
  const tasks = tasksAtWorkIn(workspace, entries, cwd);
  return tasks.length === 1 ? tasks[0]?.id : undefined;
}
