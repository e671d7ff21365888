import {
  defineCommand,
  jsonOption,
  printResult,
  withProgress,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { diagnose } from "@anu/setup";
import { USER } from "../installation.ts";
import { describeCheck } from "../wording/doctor.ts";

/** `anu doctor`. */
export const command = defineCommand(
  "doctor",
  "Check that the hook, the config and the watchdog work, and say how to fix them",
  "anu doctor --notify",
)
  .option("--notify", "also send a test message to every channel")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const site = { folder: process.cwd(), workspace: workspaceOf(options), user: USER };
    const result = await withProgress("Checking", () =>
      diagnose({ ...site, notify: options.notify }),
    );
    printResult(
      options,
      result,
      ({ checks }) => checks.map(describeCheck).join("\n"),
      !result.pass,
    );
  });
