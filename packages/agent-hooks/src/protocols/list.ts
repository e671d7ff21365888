import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import type { Protocol } from "./protocol.ts";

/** What `--agent` takes. */
export const AGENT_NAMES = ["claude", "codex", "gemini"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** How each agent talks to a hook. */
export const AGENTS: Record<AgentName, Protocol> = { claude, codex, gemini };

/** Whether `name` is an agent that ANU knows. */
export function isAgentName(name: string): name is AgentName {
  return Object.hasOwn(AGENTS, name);
}
