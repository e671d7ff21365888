import { join } from "node:path";
import type { Workspace } from "@anu/workspace";
import { eventNames } from "@anu/workspace";

/** The ids that a file could be a marker of, longest first. `task-5.1.done` is not task-5's. */
function possibleOwners(name: string): string[] {
  return Array.from(name.matchAll(/\.(?!\d+[.+])/g), ({ index }) => name.slice(0, index)).reverse();
}

/** Lists the events once, and gives a finder of the markers and results of one of `taskIds`. */
export function taskEventFinder(
  workspace: Workspace,
  taskIds: Iterable<string>,
): (taskId: string) => string[] {
  const files = new Map(Array.from(taskIds, (id): [string, string[]] => [id, []]));
  for (const name of eventNames(workspace)) {
    const owner = possibleOwners(name).find((id) => files.has(id));
    if (owner) files.get(owner)?.push(join(workspace.events, name));
  }
  return (taskId) => files.get(taskId) ?? [];
}
