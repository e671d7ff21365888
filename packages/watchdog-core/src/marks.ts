import { writeJson, writeText } from "@anu/files";
import type { Config } from "@anu/gate-config";
import { type Delivery, secretMasker, sendMessage } from "@anu/notify";
import { checkTaskId, taskFiles, type Workspace } from "@anu/workspace";

function markerRecord(schema: string, task_id: string, reason: string | undefined): object {
  return { schema, task_id, recorded_at: new Date().toISOString(), reason };
}

/** Notes that the operator has seen a task, so that it raises nothing more. */
export function acknowledgeTask(
  workspace: Workspace,
  config: Config,
  taskId: string,
  reason?: string,
): void {
  const masked = reason && secretMasker(workspace, config.notify)(reason);
  writeJson(
    taskFiles(workspace, taskId).marker("escalate.acked"),
    markerRecord("anu.acknowledgement.v1", taskId, masked),
  );
}

/** Hands a task back to the operator, and tells every channel why. */
export async function escalateTask(
  workspace: Workspace,
  config: Config,
  taskId: string,
  reason: string,
): Promise<Delivery[]> {
  const marker = taskFiles(workspace, taskId).marker("escalate");
  const masked = secretMasker(workspace, config.notify)(reason.trim());
  if (!masked) throw new Error("the reason is empty; say what the operator must decide or mend");
  // The marker silences the watchdog, so it comes only once the message is safe in the outboxes.
  const deliveries = await sendMessage(workspace, config.notify, {
    kind: "escalation",
    task_id: taskId,
    title: `Escalation: ${taskId} needs you`,
    body: masked,
  });
  writeJson(marker, markerRecord("anu.escalation.v1", taskId, masked));
  return deliveries;
}

/** Notes that another task takes this one over. */
export function supersedeTask(workspace: Workspace, taskId: string, successorId: string): void {
  if (checkTaskId(successorId) === taskId)
    throw new Error(`${taskId} cannot supersede itself; name the new task`);
  writeText(taskFiles(workspace, taskId).marker("superseded_by"), `${successorId}\n`);
}
