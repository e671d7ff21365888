import { defineCommand, jsonOption, printResult } from "@anu/cli-kit";
import { uninstall } from "@anu/setup";
import { agentOption } from "../installation.ts";

/** `anu uninstall`. */
export const command = defineCommand(
  "uninstall",
  "Take the hook out of the agents' settings; the workspace stays",
  "anu uninstall --agent codex",
)
  .addOption(agentOption("all"))
  .addOption(jsonOption)
  .action((options) => {
    printResult(options, uninstall(process.cwd(), options.agent), ({ removed_from }) => {
      const lines = removed_from.map((file) => `Took the hook out of ${file}`);
      if (lines.length === 0) return "The hook is not installed here.";
      return [...lines, "The workspace stays, with its config and records."].join("\n");
    });
  });
