import { DEFAULT_AGENT } from "@anu/agent-hooks";
import { defineCommand, jsonOption, Option, printResult } from "@anu/cli-kit";
import { HOOK_MODES } from "@anu/gate-config";
import { HARNESS_SHADOW_SKILL } from "@anu/review-compare/skill";
import { initialise } from "@anu/setup";
import { agentOption, HOOK_BINARY, USER } from "../installation.ts";
import { describeInitialised } from "../wording/init.ts";

/** `anu init`. */
export const command = defineCommand(
  "init",
  "Make the workspace and add the hook to an agent's settings",
  "anu init",
  "anu init --agent claude --agent codex --mode enforce",
)
  .addOption(agentOption(`those that have the hook, else ${DEFAULT_AGENT}`))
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
    printResult(options, result, describeInitialised);
  });
