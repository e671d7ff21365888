export { patchedFiles } from "./protocols/codex.ts";
export { AGENT_NAMES, AGENTS, type AgentName, isAgentName } from "./protocols/list.ts";
export type { Answer, Decision, HookEvent, Protocol, ToolCall } from "./protocols/protocol.ts";
