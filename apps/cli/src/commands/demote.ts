import {
  counted,
  defineCommand,
  jsonOption,
  oneLine,
  printNote,
  printResult,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { type Demotion, demote } from "@anu/fleet";

function describe({ name, from, to, task_ids }: Demotion): string {
  const change = from === to ? `is in ${to} mode already` : `went from ${from} to ${to}`;
  const reach = ` It no longer blocks ${counted(task_ids.length, "running task")} either.`;
  return `${name} ${change}.${task_ids.length > 0 ? reach : ""}`;
}

export const command = defineCommand(
  "demote",
  "Make a rule or a gate only record again, at once",
  "anu demote DR-3",
)
  .argument("<rule|gate>", "its name, as `anu audit` shows it")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (name, options) => {
    const demotion = await demote(workspaceOf(options), name);
    for (const warning of demotion.warnings) printNote(`warning: ${oneLine(warning, 600)}`);
    printResult(options, demotion, describe);
  });
