import { callBackOnFinish, type FinishCallback } from "@anu/callback-authority";
import {
  baseOption,
  defineCommand,
  jsonOption,
  printNote,
  printResult,
  printWarning,
  projectRootOption,
  repeatable,
  withProgress,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { finishTask, type GateOptions, makeWaiver, runGates } from "@anu/finish-gates";
import { describeFinish } from "./wording.ts";

function waiverOf({ waive, reason }: { waive?: string[]; reason?: string }): GateOptions["waiver"] {
  if (!waive && reason === undefined) return undefined;
  if (!waive || !reason?.trim()) {
    throw new Error("--waive GATE and --reason TEXT go together; pass both");
  }
  return makeWaiver(waive, reason);
}

function printCallback(outcome: FinishCallback, taskId: string): void {
  if (outcome.kind === "sent") {
    printNote(`Registered callback ${outcome.callback.schedule_id} under the orchestrator's key.`);
  } else if (outcome.kind === "failed") {
    printWarning(`no callback was sent: ${outcome.reason}`);
    printNote(`Then run \`anu callback send --task-id ${taskId}\`.`);
  }
}

/** `anu-finish-task`, which is also `anu finish`. */
export const command = defineCommand(
  "anu-finish-task",
  "Run a task's gates, and write its .done if none fails",
  "anu finish task-2142",
  'anu finish task-2142 --waive l1_smoketest --reason "a text-only change"',
)
  .argument("<task-id>", "the task to finish")
  .addOption(projectRootOption)
  .addOption(baseOption)
  .option("--dry-run", "run the gates, but record nothing")
  .option(
    "--waive <gate>",
    "for the operator: override a mistaken gate; may be repeated",
    repeatable,
  )
  .option("--reason <text>", "why the waived gate is mistaken")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (taskId, options) => {
    const { projectRoot, base, dryRun = false } = options;
    const waiver = waiverOf(options);
    const workspace = workspaceOf(options);
    const record = await withProgress("Running the gates", () =>
      (dryRun ? runGates : finishTask)(workspace, taskId, { projectRoot, base, waiver }),
    );
    if (!dryRun) printCallback(await callBackOnFinish(workspace, record), taskId);
    printResult(options, record, () => describeFinish(record, dryRun), !record.done);
  });
