import { SETTINGS } from "@anu/agent-hooks";
import { counted, defineCommand, jsonOption, Option, printResult } from "@anu/cli-kit";
import { HOOK_MODES } from "@anu/gate-config";
import { HARNESS_SHADOW_SKILL } from "@anu/review-compare/skill";
import { type Initialised, initialise } from "@anu/setup";
import { describeCheck } from "../setup/describe-check.ts";
import { agentOption, HOOK_BINARY, USER } from "../setup/installation.ts";

const MODES = [
  ["enforce", "Blocked"],
  ["warn", "Run with a warning"],
  ["shadow", "Only recorded"],
  ["off", "Off"],
] as const;

function describe(result: Initialised): string {
  const { workspace, agents, skills, rules, observing_since, problems } = result;
  const written = agents.map(({ agent, files: [file, ...linked] }) => {
    const more = linked.length > 0 ? `, and in ${counted(linked.length, "linked worktree")}` : "";
    return `${SETTINGS[agent].title}: the hook is in ${file}${more}`;
  });
  const modes = rules
    ? MODES.flatMap(([mode, label]) =>
        rules[mode].length > 0 ? `${label}: ${rules[mode].join(", ")}` : [],
      )
    : [
        "The config cannot be used until the keys below are mended. Meanwhile the hook keeps to the last good one, or to the rules of a plain `anu init`.",
      ];
  const sections = [
    [`Workspace: ${workspace}`, ...written, ...skills.map((path) => `Skill: ${path}`)],
    [...modes, ...(observing_since ? [`Observing since ${observing_since}.`] : [])],
    problems.length > 0 ? ["Left for you to do:", ...problems.map(describeCheck)] : [],
    ["Restart any agent that is running. `anu replay` shows what ANU would have caught so far."],
  ];
  return sections.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}

export const command = defineCommand(
  "init",
  "Make the workspace and add the hook to an agent's settings",
  "anu init",
  "anu init --agent claude --agent codex --mode enforce",
)
  .addOption(agentOption("those that have the hook, else claude"))
  .addOption(new Option("--mode <mode>", "the mode for every rule").choices(HOOK_MODES))
  .option("--workspace <dir>", "a folder to adopt or make (default: $ANU_WORKSPACE, else .anu)")
  .option("--skill", "also add the /harness-shadow skill for Claude Code")
  .addOption(jsonOption)
  .action(async (options) => {
    const result = await initialise({
      folder: process.cwd(),
      hookBinary: HOOK_BINARY,
      user: USER,
      agents: options.agent,
      mode: options.mode,
      workspace: options.workspace ?? process.env.ANU_WORKSPACE,
      skills: options.skill && [HARNESS_SHADOW_SKILL],
    });
    printResult(options, result, describe);
  });
