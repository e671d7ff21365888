import type { Config } from "@anu/gate-config";
import type { Workspace } from "@anu/workspace";

/** Where callbacks are handled: a workspace, its configuration and the caller's environment. */
export interface CallbackContext {
  workspace: Workspace;
  config: Config;
  env: NodeJS.ProcessEnv;
}

/** Refuses an agent what only the orchestrator may do. */
export function requireOrchestrator({ env }: CallbackContext, action: string): void {
  if (!env.ANU_TASK_ID) return;
  throw new Error(
    `ANU_TASK_ID is set, and an agent may not ${action}; report back, and leave that to the orchestrator`,
  );
}
