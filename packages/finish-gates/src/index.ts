export { finishTask } from "./finish.ts";
export { type GateOptions, runGates } from "./run-gates.ts";
export { type Verification, verifyTask } from "./verify.ts";
