import { checkShape, readJson, withLock, writeJson } from "@anu/files";
import { processIdentity } from "@anu/processes";
import type { Workspace } from "@anu/workspace";
import * as z from "zod";

/** Other tools write the registry too, so a field of an unexpected type counts as absent. */
function lenient<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema.optional().catch(undefined).optional();
}

/** The status that an entry with none is read as, so that it does not hide the other tasks. */
export const UNREADABLE_STATUS = "unreadable";

const taskEntry = z
  .object({
    status: z.string(),
    status_reason: lenient(z.string()),
    start_time: lenient(z.union([z.string(), z.number()])),
    end_time: lenient(z.union([z.string(), z.number()])),
    owner: lenient(z.string()),
    project_root: lenient(z.string()),
    base: lenient(z.string()),
    branch: lenient(z.string()),
    worktree: lenient(z.string()),
    ttl_hours: lenient(z.number().positive()),
    pid: lenient(z.coerce.number().int().positive()),
    pid_started: lenient(z.string()),
    boot_id: lenient(z.string()),
    host: lenient(z.string()),
    supervisor: lenient(processIdentity),
    exited_at: lenient(z.string()),
    exit_code: lenient(z.number()),
    exit_signal: lenient(z.string()),
  })
  .catch({ status: UNREADABLE_STATUS });

/** One attempt at a task. Only `status` is sure to be there. */
export type TaskEntry = z.infer<typeof taskEntry>;

const registry = z.object({ tasks: z.record(z.string(), taskEntry).default({}) });
const storedEntry = z.looseObject({});
const storedRegistry = z.looseObject({
  tasks: z.record(z.string(), z.unknown()).default({}),
});

/** Every registered task, by id. A registry that cannot be parsed is an error. */
export function readRegistry(workspace: Workspace): Map<string, TaskEntry> {
  return new Map(Object.entries(readJson(workspace.registry, registry)?.tasks ?? {}));
}

/**
 * Changes the registry under its lock. `patch` merges fields into a task's entry, where
 * `undefined` removes one; the fields of other tools stay. `remove` takes a task out, and gives its
 * entry as it was stored. Nothing is written without either.
 */
export function updateRegistry<T>(
  workspace: Workspace,
  change: (
    tasks: Map<string, TaskEntry>,
    patch: (id: string, fields: Partial<TaskEntry>) => void,
    remove: (id: string) => unknown,
  ) => T | Promise<T>,
): Promise<T> {
  const file = workspace.registry;
  return withLock(file, async () => {
    const stored = readJson(file, storedRegistry) ?? { tasks: {} };
    const tasks = new Map(Object.entries(checkShape(stored, registry, file).tasks));
    let changed = false;
    const patch = (id: string, fields: Partial<TaskEntry>): void => {
      stored.tasks[id] = { ...storedEntry.safeParse(stored.tasks[id]).data, ...fields };
      changed = true;
    };
    const remove = (id: string): unknown => {
      const entry = stored.tasks[id];
      delete stored.tasks[id];
      changed = true;
      return entry;
    };
    const result = await change(tasks, patch, remove);
    if (changed) writeJson(file, { schema: "anu.registry.v1", ...stored });
    return result;
  });
}
