export { finishTask } from "./finish.ts";
export type { FinishRecord, GateResult } from "./records.ts";
export { type GateOptions, runGates } from "./run-gates.ts";
export { type Verification, verifyTask } from "./verify.ts";
export { makeWaiver } from "./waiver.ts";
