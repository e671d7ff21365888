export {
  AGENT_NAMES,
  AGENTS,
  type Agent,
  type AgentName,
  DEFAULT_AGENT,
  isAgentName,
} from "./agent.ts";
export { patchedFiles } from "./agents/codex/protocol.ts";
export {
  agentCredentialFiles,
  agentFolderVariables,
  agentNoteFolders,
  agentSettingsFiles,
  isAgentCredentialFile,
} from "./files-of-agents.ts";
export type { AgentPaths, User } from "./paths.ts";
export type {
  Answer,
  Decision,
  HookEvent,
  Protocol,
  SampleCall,
  ToolCall,
} from "./protocol/protocol.ts";
