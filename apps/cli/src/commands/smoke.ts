import { defineCommand, jsonOption, printResult, withProgress } from "@anu/cli-kit";
import { runSmoke } from "@anu/setup";
import { HOOK_BINARY } from "../installation.ts";
import { describeSmoke } from "../wording/smoke.ts";

/** `anu smoke`. */
export const command = defineCommand(
  "smoke",
  "Run the smoke plan through the real hook, in a scratch workspace",
  "anu smoke --json",
)
  .option("--keep", "keep the scratch workspace, to read its markers")
  .addOption(jsonOption)
  .action(async (options) => {
    const result = await withProgress("Calling the hook", () => runSmoke(HOOK_BINARY, options));
    printResult(options, result, describeSmoke, !result.pass);
  });
