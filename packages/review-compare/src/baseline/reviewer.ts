import { basename } from "node:path";
import { HEADLESS, isAgentName } from "@anu/agent-hooks";

/** Claude Code lets the `env` of a project's settings overrule the environment that it is started in. */
const CLAUDE_HARNESS_OFF = ["--settings", JSON.stringify({ env: { HARNESS_MODE: "off" } })];

/** The command to run. A known client is made headless, made to report its tokens, and kept from starting subagents. */
export function reviewerCommand([program, ...args]: [string, ...string[]]): [string, ...string[]] {
  const name = basename(program);
  if (!isAgentName(name)) return [program, ...args];
  const { command, withoutSubagents } = HEADLESS[name];
  const headless = command.slice(1);
  // The user may have begun with the same words, as in `codex exec`.
  const ownFrom = args.findIndex((arg, index) => arg !== headless[index]);
  const own = ownFrom < 0 ? [] : args.slice(ownFrom);
  const harnessOff = name === "claude" ? CLAUDE_HARNESS_OFF : [];
  return [program, ...headless, ...harnessOff, ...own, ...withoutSubagents];
}
