import { printNote, printWarning } from "@anu/cli-kit";
import { messageOf } from "@anu/files";
import type { FinishRecord } from "@anu/finish-gates";
import { loadConfig } from "@anu/gate-config";
import { maskSecrets, type Workspace } from "@anu/workspace";

/** With `callback.on_finish`, reports a finished task. The task is done even if that fails. */
export async function callBack(workspace: Workspace, record: FinishRecord): Promise<void> {
  try {
    const config = loadConfig(workspace.config);
    if (!config.callback.on_finish) return;
    const { sendFinish } = await import("@anu/callback-authority");
    const { schedule_id } = await sendFinish({ workspace, config, env: process.env }, record);
    printNote(`Registered callback ${schedule_id} under the orchestrator's key.`);
  } catch (error) {
    printWarning(`no callback was sent: ${maskSecrets(messageOf(error))}`);
    printNote(`Then run \`anu callback send --task-id ${record.task_id}\`.`);
  }
}
