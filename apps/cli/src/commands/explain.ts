import {
  colour,
  configOf,
  defineCommand,
  jsonOption,
  oneLine,
  optionalWorkspace,
  printResult,
  workspaceOption,
} from "@anu/cli-kit";
import { type Explanation, explainCommand, findTask } from "@anu/pretooluse-rules";

const ACTIONS = {
  run: "No rule matches, so the call runs.",
  record: "As the modes stand, the call runs and is recorded.",
  warn: "As the modes stand, the call runs and the agent is warned.",
  ask: "The hook asks the operator, or refuses where the agent cannot ask.",
  refuse: "The hook refuses the call.",
};
const MOST_RUNS = 40;

function describe({ runs, matches, verdict, action }: Explanation): string {
  const lines = runs.slice(0, MOST_RUNS).map(({ command, depth, background, repeated }) => {
    const notes = [background && "background", repeated && "repeated"].filter(Boolean).join(", ");
    return `  ${"  ".repeat(depth)}${oneLine(command)}${notes && colour.dim(`  (${notes})`)}`;
  });
  if (runs.length > MOST_RUNS) lines.push(`  … and ${runs.length - MOST_RUNS} more`);
  const found = matches.map((match) =>
    [
      `${colour.bold(match.rule)} (${match.lifted ? "lifted by a contract" : match.mode}): ${oneLine(match.what, 400)}`,
      `  Why: ${match.why}`,
      ...(match.instead ? [`  Instead: ${match.instead}`] : []),
    ].join("\n"),
  );
  const paint = verdict === "ALLOW" ? colour.green : colour.red;
  const ran = lines.length > 0 ? `Would run:\n${lines.join("\n")}` : "Would run nothing.";
  return [ran, ...found, `${paint(verdict)}. ${ACTIONS[action]}`].join("\n\n");
}

export const command = defineCommand(
  "explain",
  "Show what a shell command would run, and what the hook would say",
  "anu explain 'gh pr merge 12 --admin'",
)
  .argument("<command>", "the command, in quotes; it is never run")
  .option("--background", "as if the agent ran it in the background")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action((text, options) => {
    const { env } = process;
    const cwd = process.cwd();
    const workspace = optionalWorkspace(options);
    const task = workspace && findTask(workspace, cwd, env);
    const call = { command: text, cwd, background: options.background ?? false };
    const result = explainCommand(call, { config: configOf(options), workspace, task, env });
    printResult(options, result, describe, result.verdict !== "ALLOW");
  });
