export { checkAgentCommand } from "./agent/command.ts";
export { type AgentExit, type SupervisedAgent, startAgent } from "./agent/supervisor.ts";
export { type Attempt, type AttemptRequest, beginAttempt } from "./attempt/begin.ts";
