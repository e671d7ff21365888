import { messageOf } from "@anu/files";
import {
  folderOf,
  readTaskEntries,
  recordGatesVerdict,
  recordMove,
  whileWorkingOn,
} from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { type FinishRecord, writeDone, writeGateRun } from "./records.ts";
import { type GateOptions, runGates } from "./run-gates.ts";
import { commitChecked } from "./tree/branch.ts";

/** In a sandbox git may write nothing. The task is done all the same, and verifies once committed. */
async function withCommit(workspace: Workspace, record: FinishRecord): Promise<FinishRecord> {
  try {
    return { ...record, commit: (await commitChecked(workspace, record)) ?? record.commit };
  } catch (error) {
    return { ...record, not_committed: messageOf(error) };
  }
}

/**
 * Runs a task's gates and records the run. If none of them failed, it commits the checked files on
 * the task's own branch, if it has one, and writes `.done`.
 */
export function finishTask(
  workspace: Workspace,
  taskId: string,
  options?: GateOptions,
): Promise<FinishRecord> {
  return whileWorkingOn(workspace, taskId, "finish-task", async () => {
    const entry = readTaskEntries(workspace).get(taskId);
    const record = await withCommit(workspace, await runGates(workspace, taskId, options));
    // The history comes first, so that no `.done` is without its run.
    writeGateRun(workspace, record);
    const attempt = { workspace, taskId, startTime: entry?.start_time };
    await recordGatesVerdict(attempt, record, () => writeDone(workspace, record));
    const registered = entry && !entry.worktree ? folderOf(entry) : undefined;
    if (registered !== undefined && registered !== record.project_root) {
      // A sandbox may shut the registry. The gates' own records name the work tree too.
      await recordMove(attempt, record.project_root).catch(() => {});
    }
    return record;
  });
}
