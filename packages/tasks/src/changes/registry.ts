import { updateRegistry, type Workspace } from "@anu/workspace";
import { parseEntries, type TaskEntry } from "../records/entry.ts";

/** The registry while this process holds its lock. */
export interface LockedRegistry {
  entries: Map<string, TaskEntry>;
  /** Merges fields into a task's entry, where `undefined` removes one. */
  patch(id: string, fields: Partial<TaskEntry>): void;
  /** Takes a task out, and gives its entry as it was stored. */
  remove(id: string): unknown;
}

/** Runs `change` under the registry's lock. It may run again, if the lock is lost. */
export function changeRegistry<T>(
  workspace: Workspace,
  change: (registry: LockedRegistry) => T | Promise<T>,
): Promise<T> {
  return updateRegistry(workspace, (stored, patch, remove) =>
    change({ entries: parseEntries(stored), patch, remove }),
  );
}
