import { LostLockError, readJson, withLock, writeJson } from "@anu/files";
import * as z from "zod";
import type { Workspace } from "./locate.ts";
import { prepareMemory } from "./memory.ts";

/** A task's entry in `task-timers.json`, as some tool stored it. `@anu/tasks` says what it means. */
export type StoredEntry = Record<string, unknown>;

/** Changes the registry. `patch` merges fields into an entry, where `undefined` removes one. */
export type RegistryChange<T> = (
  entries: Map<string, StoredEntry>,
  patch: (id: string, fields: StoredEntry) => void,
  remove: (id: string) => unknown,
) => T | Promise<T>;

const registryFile = z.looseObject({ tasks: z.record(z.string(), z.unknown()).default({}) });

function isEntry(value: unknown): value is StoredEntry {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function entriesOf(tasks: Record<string, unknown>): Map<string, StoredEntry> {
  return new Map(Object.entries(tasks).map(([id, entry]) => [id, isEntry(entry) ? entry : {}]));
}

/** Every entry of the registry, by task id. A registry that cannot be parsed is an error. */
export function readRegistry(workspace: Workspace): Map<string, StoredEntry> {
  return entriesOf(readJson(workspace.registry, registryFile)?.tasks ?? {});
}

async function applyChange<T>(file: string, change: RegistryChange<T>): Promise<T> {
  const stored = readJson(file, registryFile) ?? { tasks: {} };
  let isChanged = false;
  const patch = (id: string, fields: StoredEntry): void => {
    const entry = stored.tasks[id];
    stored.tasks[id] = isEntry(entry) ? { ...entry, ...fields } : fields;
    isChanged = true;
  };
  const remove = (id: string): unknown => {
    const entry = stored.tasks[id];
    delete stored.tasks[id];
    isChanged = true;
    return entry;
  };
  const result = await change(entriesOf(stored.tasks), patch, remove);
  if (isChanged) writeJson(file, { schema: "anu.registry.v1", ...stored });
  return result;
}

/**
 * Changes the registry under its lock, and keeps the fields of other tools. If the lock is lost
 * meanwhile, `change` runs again on what the other writer left.
 */
export async function updateRegistry<T>(
  workspace: Workspace,
  change: RegistryChange<T>,
  triesLeft = 3,
): Promise<T> {
  const file = workspace.registry;
  prepareMemory(workspace);
  try {
    return await withLock(file, () => applyChange(file, change));
  } catch (error) {
    const isLost = error instanceof LostLockError && error.file === file;
    if (isLost && triesLeft > 1) return updateRegistry(workspace, change, triesLeft - 1);
    throw error;
  }
}
