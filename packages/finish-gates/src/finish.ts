import { readTaskEntries, recordGatesVerdict, whileWorkingOn } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { type FinishRecord, writeDone, writeGateRun } from "./records.ts";
import { type GateOptions, runGates } from "./run-gates.ts";

/** Runs a task's gates, records the run, and writes `.done` if none of them failed. */
export function finishTask(
  workspace: Workspace,
  taskId: string,
  options?: GateOptions,
): Promise<FinishRecord> {
  return whileWorkingOn(workspace, taskId, "finish-task", async () => {
    const startTime = readTaskEntries(workspace).get(taskId)?.start_time;
    const record = await runGates(workspace, taskId, options);
    // The history comes first, so that no `.done` is without its run.
    writeGateRun(workspace, record);
    await recordGatesVerdict({ workspace, taskId, startTime }, record, () =>
      writeDone(workspace, record),
    );
    return record;
  });
}
