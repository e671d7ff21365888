export { type Checkout, findCheckout } from "./checkout.ts";
export { writeEvent } from "./events/write.ts";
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
