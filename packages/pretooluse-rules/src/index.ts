export { approve, sendApprovalRequest } from "./approve.ts";
export { isSecretFile } from "./call/secret-files.ts";
export { type Explanation, explainCommand } from "./explain.ts";
export { checkConfig } from "./guard/check-config.ts";
export * from "./hook.ts";
export { readApprovals } from "./records/approval.ts";
export type { HookMarker } from "./records/hook-marker.ts";
export { readHookCrashes, readHookMarkers, recentHookCrashes } from "./records/hook-marker.ts";
export { beginObservation, observedSince } from "./records/observation.ts";
