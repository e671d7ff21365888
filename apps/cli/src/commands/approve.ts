import {
  defineCommand,
  jsonOption,
  oneLine,
  printResult,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { approve } from "@anu/pretooluse-rules";

/** `anu approve`. */
export const command = defineCommand(
  "approve",
  "Let one refused call through, once",
  "anu approve mfk2q8x1a9c3d7",
)
  .argument("<hit>", "the hit's id, from the refusal")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action((hit, options) => {
    printResult(
      options,
      approve(workspaceOf(options), hit),
      ({ command: call, rule, expires_at }) =>
        `Approved (${rule}): ${oneLine(call)}\nIt passes once, if the agent tries it again before ${expires_at}.`,
    );
  });
