import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import {
  attemptFolder,
  DONE_MARKERS,
  readRegistry,
  taskFiles,
  updateRegistry,
  whileWorkingOn,
} from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { type FinishRecord, writeDone, writeGateRun } from "./records.ts";
import { type GateOptions, runGates } from "./run-gates.ts";

/** Moves an earlier `.done` to where dispatch keeps earlier attempts, and says if there was one. */
function setDoneAside(workspace: Workspace, { task_id, finished_at }: FinishRecord): boolean {
  const folder = attemptFolder(workspace, task_id, finished_at);
  const markers = DONE_MARKERS.map(taskFiles(workspace, task_id).marker).filter(existsSync);
  for (const marker of markers) {
    mkdirSync(folder, { recursive: true });
    renameSync(marker, join(folder, basename(marker)));
  }
  return markers.length > 0;
}

/** Runs a task's gates, records the run, and writes `.done` if none of them failed. */
export function finishTask(
  workspace: Workspace,
  taskId: string,
  options?: GateOptions,
): Promise<FinishRecord> {
  return whileWorkingOn(workspace, taskId, "finish-task", async () => {
    const attempt = readRegistry(workspace).get(taskId)?.start_time;
    const record = await runGates(workspace, taskId, options);
    await updateRegistry(workspace, (tasks, patch) => {
      const entry = tasks.get(taskId);
      if (entry?.start_time !== attempt) {
        throw new Error(
          `${taskId} was dispatched again while its gates ran; finish the new attempt`,
        );
      }
      writeGateRun(workspace, record);
      if (record.done) {
        writeDone(workspace, record);
        patch(taskId, {
          status: "completed",
          status_reason: record.summary,
          end_time: record.finished_at,
        });
      } else if (setDoneAside(workspace, record) && entry) {
        patch(taskId, { status: "running", status_reason: undefined, end_time: undefined });
      }
    });
    return record;
  });
}
