export { type PreflightOptions, type PreflightSettings, runPreflight } from "./preflight.ts";
export type { Failure, Preflight, RunnerResult, Verdict } from "./result.ts";
