export { type RunOptions, type RunOutcome, runLimited } from "./run.ts";
export { endGroup } from "./tree.ts";
