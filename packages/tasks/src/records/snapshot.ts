import { readJson, writeJson } from "@anu/files";
import { storedConfigSchema } from "@anu/gate-config";
import type { Workspace } from "@anu/workspace";
import { prepareMemory } from "@anu/workspace";
import * as z from "zod";
import { taskFiles } from "../files/paths.ts";

const scope = z.object({
  paths: z.array(z.string()).optional(),
  forbidden_paths: z.array(z.string()),
  commands: z.array(z.string()).optional(),
  merge_policy: z.string().optional(),
  ttl_hours: z.number().optional(),
});

const snapshot = z.looseObject({
  schema: z.literal("anu.snapshot.v1"),
  task_id: z.string(),
  dispatched_at: z.string(),
  project_root: z.string(),
  base: z.string().optional(),
  base_tree: z.string().optional(),
  /** Since when all edits count, if that is since an earlier attempt whose end nobody saw. */
  edits_since: z.string().optional(),
  /** The first base, once the task's branch has taken in later work and `base` has moved. */
  first_base: z.string().optional(),
  /** How its agent was launched. A command that holds a secret is kept only as masked text. */
  launch: z
    .object({
      command: z.array(z.string()).optional(),
      masked_command: z.string().optional(),
      detached: z.boolean(),
    })
    .optional(),
  /** What the operator said at each retry, oldest first. */
  messages: z.array(z.string()).optional(),
  text: z.string(),
  scope,
  config: storedConfigSchema,
});

/** A task and the configuration as they were at dispatch, which the agent is held to. */
export type Snapshot = z.infer<typeof snapshot>;

/** The snapshot of a task, if it was dispatched. */
export function readSnapshot(workspace: Workspace, taskId: string): Snapshot | undefined {
  return readJson(taskFiles(workspace, taskId).snapshot, snapshot);
}

/** Whether a task was dispatched again after `time`, which set its earlier results aside. */
export function dispatchedSince(workspace: Workspace, taskId: string, time: Date): boolean {
  const dispatched = readSnapshot(workspace, taskId)?.dispatched_at;
  return dispatched !== undefined && new Date(dispatched) > time;
}

/** Stores a task's snapshot. */
export function writeSnapshot(workspace: Workspace, record: Snapshot): void {
  prepareMemory(workspace);
  writeJson(taskFiles(workspace, record.task_id).snapshot, record);
}
