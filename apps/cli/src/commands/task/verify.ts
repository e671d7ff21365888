import {
  defineCommand,
  jsonOption,
  oneLine,
  printResult,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import type { Verification } from "@anu/finish-gates";

const MOST_FILES = 20;

function describe({ task_id, verified, reason, touched_since }: Verification): string {
  const files = touched_since.slice(0, MOST_FILES).map((path) => `  ${oneLine(path)}`);
  const rest = touched_since.length - files.length;
  return [
    `${task_id} is ${verified ? "" : "not "}verified: ${reason}`,
    ...files,
    ...(rest > 0 ? [`  and ${rest} more`] : []),
  ].join("\n");
}

/** `anu task verify`. */
export const verify = defineCommand(
  "verify",
  "Check that a task has a .done, and that its files are still the ones that were checked",
  "anu task verify task-2142 && git push",
)
  .argument("<task-id>", "the task to check")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (taskId, options) => {
    const { verifyTask } = await import("@anu/finish-gates");
    const verification = await verifyTask(workspaceOf(options), taskId);
    printResult(options, verification, describe, !verification.verified);
  });
