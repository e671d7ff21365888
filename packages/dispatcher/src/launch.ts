export { keepLog } from "./agent/log.ts";
export { type Attempt, type AttemptRequest, beginAttempt } from "./attempt/begin.ts";
export {
  type AgentLaunch,
  type AgentRun,
  DISPATCH_JOBS,
  runAttached,
  runDetached,
  superviseDetached,
} from "./attempt/run.ts";
export { installWarnings } from "./attempt/worktree.ts";
export { type DispatchRequest, prepareDispatch } from "./prepare.ts";
