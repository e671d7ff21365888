import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn, readJson, writeJson } from "@anu/files";
import { identifyProcess, processIdentity } from "@anu/processes";
import type { Workspace } from "@anu/workspace";
import { memoryPath, prepareMemory } from "@anu/workspace";
import * as z from "zod";
import { checkTaskId } from "../id.ts";

const worker = z.object({
  schema: z.literal("anu.worker.v1"),
  task_id: z.string(),
  role: z.enum(["finish-task", "CI watcher"]),
  ...processIdentity.shape,
});

/** A process that works on a task beside its agent. It counts only while that process lives. */
export type Worker = z.infer<typeof worker>;

/** Runs `work`, and shows this process as working on the task until it ends or is killed. */
export async function whileWorkingOn<T>(
  workspace: Workspace,
  taskId: string,
  role: Worker["role"],
  work: () => Promise<T>,
): Promise<T> {
  const file = memoryPath(workspace, "workers", `${checkTaskId(taskId)}.${process.pid}.json`);
  const record: Worker = { schema: "anu.worker.v1", task_id: taskId, role, ...identifyProcess() };
  prepareMemory(workspace);
  writeJson(file, record);
  try {
    return await work();
  } finally {
    rmSync(file, { force: true });
  }
}

/** Lists the records once, and gives a reader of one task's workers, the killed ones too. */
export function readWorkers(workspace: Workspace): (taskId: string) => Worker[] {
  const folder = memoryPath(workspace, "workers");
  const files = new Map<string, string[]>();
  for (const name of namesIn(folder)) {
    const taskId = /^(.+)\.\d+\.json$/.exec(name)?.[1];
    if (taskId) files.set(taskId, [...(files.get(taskId) ?? []), join(folder, name)]);
  }
  return (taskId) => (files.get(taskId) ?? []).flatMap((file) => readJson(file, worker) ?? []);
}
