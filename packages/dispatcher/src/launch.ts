export { checkAgentCommand } from "./agent/command.ts";
export { keepLog } from "./agent/log.ts";
export { type AgentExit, type SupervisedAgent, startAgent } from "./agent/supervisor.ts";
export {
  type Attempt,
  type AttemptRequest,
  beginAttempt,
  markSuperseded,
} from "./attempt/begin.ts";
export { installWarnings } from "./attempt/worktree.ts";
