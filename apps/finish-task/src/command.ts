import {
  baseOption,
  defineCommand,
  jsonOption,
  printResult,
  projectRootOption,
  repeatable,
  withProgress,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { finishTask, type GateOptions, runGates } from "@anu/finish-gates";
import { GATE_NAMES } from "@anu/gate-config";
import { callBack } from "./call-back.ts";
import { describeFinish } from "./wording.ts";

function waiverOf({ waive, reason }: { waive?: string[]; reason?: string }): GateOptions["waiver"] {
  if (!waive && reason === undefined) return undefined;
  if (!waive || !reason?.trim())
    throw new Error("--waive GATE and --reason TEXT go together; pass both");
  const unknown = waive.find((name) => !GATE_NAMES.some((gate) => gate === name));
  if (unknown)
    throw new Error(`--waive: there is no gate "${unknown}"; use ${GATE_NAMES.join(", ")}`);
  if (process.env.ANU_TASK_ID) {
    throw new Error(
      "--waive is for the operator; an agent that thinks a gate is mistaken runs `anu task escalate --reason`",
    );
  }
  return { gates: GATE_NAMES.filter((gate) => waive.includes(gate)), reason };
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
    if (record.done && !dryRun) await callBack(workspace, record);
    printResult(options, record, () => describeFinish(record, dryRun), !record.done);
  });
