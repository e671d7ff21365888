export { finishTask } from "./finish.ts";
export type { FinishRecord, GateResult, GateRun } from "./records.ts";
export { readGateRuns, writeGateRun } from "./records.ts";
export { parseReport } from "./reports/read.ts";
export { type GateOptions, runGates } from "./run-gates.ts";
export { type Verification, verifyTask } from "./verify.ts";
export { makeWaiver } from "./waiver.ts";
