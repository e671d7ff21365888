import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { AGENT_NAMES, type AgentName, type User } from "@anu/agent-hooks";
import { Option } from "@anu/cli-kit";

/** This installation's hook. Every bundle is in `dist/`, beside `bin/`. */
export const HOOK_BINARY: string = fileURLToPath(new URL("hook/anu-hook.cjs", import.meta.url));

/** Whoever runs the command. */
export const USER: User = { home: homedir(), env: process.env };

/** `--agent`, which can be given more than once. */
export function agentOption(
  fallback: string,
): Option<"--agent <name...>", undefined, undefined, undefined, false, AgentName> {
  return new Option("--agent <name...>", `the agents (default: ${fallback})`).choices(AGENT_NAMES);
}
