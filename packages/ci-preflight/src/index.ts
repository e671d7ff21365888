export { CHECK_ENVIRONMENT } from "./environment.ts";
export { scriptPath } from "./javascript/tools.ts";
export { type PreflightOptions, type PreflightSettings, runPreflight } from "./preflight.ts";
export { environmentIn } from "./python/environment.ts";
export type { Failure, Preflight, RunnerResult, Verdict } from "./result.ts";
