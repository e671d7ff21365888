export { type Checkout, findCheckout } from "./checkout.ts";
export { taskOfCheckout } from "./checkout-task.ts";
export { writeEvent } from "./events/write.ts";
export { touchHeartbeat } from "./heartbeat.ts";
export {
  agentKeyFile,
  agentKeyFiles,
  findAgentKeys,
  findOrchestratorKey,
  type KeyPlaces,
  orchestratorKeyFile,
  readKeyFile,
} from "./keys.ts";
export { findWorkspace, requireWorkspace, type Workspace, workspaceAt } from "./locate.ts";
export { maskSecrets } from "./masking.ts";
export { holderOf, isWithin } from "./paths.ts";
export {
  checkTaskId,
  isTaskId,
  PROGRESS_MARKERS,
  TASK_MARKERS,
  type TaskFiles,
  type TaskMarker,
  taskFiles,
} from "./task-files.ts";
export { TERMINAL_STATES, type TerminalState } from "./terminal-states.ts";
