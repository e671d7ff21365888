import { collectCallbacks, type Desk, sendCallback, verifyCallback } from "@anu/callback-authority";
import {
  configOf,
  defineCommand,
  jsonOption,
  Option,
  printResult,
  withProgress,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { describeCollection, describeVerification } from "../wording/callback.ts";

function deskOf(options: { workspace?: string }): Desk {
  return { workspace: workspaceOf(options), config: configOf(options), env: process.env };
}

const taskOption = new Option("--task-id <id>", "the task")
  .env("ANU_TASK_ID")
  .makeOptionMandatory();

const send = defineCommand(
  "send",
  "Report a task's result under the orchestrator's key",
  "anu callback send --task-id task-42",
)
  .addOption(taskOption)
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const sent = await withProgress("Registering the callback", () =>
      sendCallback(deskOf(options), options.taskId),
    );
    printResult(
      options,
      sent,
      ({ schedule_id, result_path }) =>
        `Registered callback ${schedule_id} for ${result_path}, under the orchestrator's key.`,
    );
  });

const verify = defineCommand(
  "verify",
  "Ask the scheduler who really owns a callback; exit 0 only when the orchestrator does",
  "anu callback verify --schedule-id 0A1B2C3D --task-id task-42",
)
  .requiredOption("--schedule-id <id>", "the callback's schedule, eight hex digits")
  .addOption(taskOption)
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const verification = await withProgress("Asking the scheduler", () =>
      verifyCallback(deskOf(options), options.scheduleId, options.taskId),
    );
    printResult(options, verification, describeVerification, verification.requires_anu_reverify);
  });

const collect = defineCommand(
  "collect",
  "Verify each waiting callback, and accept only the authoritative ones",
  "anu callback collect --json",
)
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const collection = await withProgress("Verifying callbacks", () =>
      collectCallbacks(deskOf(options)),
    );
    printResult(options, collection, describeCollection, collection.rejected.length > 0);
  });

/** `anu callback`. */
export const command = defineCommand(
  "callback",
  "Report back to the orchestrator, and check who really collected a report",
  "anu callback send --task-id task-42",
  "anu callback collect",
)
  .helpCommand(false)
  .addCommand(send)
  .addCommand(verify)
  .addCommand(collect);
