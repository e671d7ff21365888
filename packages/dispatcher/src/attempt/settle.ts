import { commitFinishedTask } from "@anu/finish-gates";
import { readDone } from "@anu/finish-gates/records";
import { type AttemptKey, collectReport, recordSandboxedFinish } from "@anu/tasks";

/** Does what a sandbox kept `anu finish` from doing: it commits the work and completes the task. */
export async function settleWork(attempt: AttemptKey): Promise<void> {
  const { workspace, taskId } = attempt;
  collectReport(workspace, taskId);
  const record = readDone(workspace, taskId)?.record;
  if (!record?.done) return;
  await recordSandboxedFinish(attempt, record);
  await commitFinishedTask(workspace, taskId);
}
