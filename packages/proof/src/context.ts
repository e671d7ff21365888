import type { CheckResult } from "@anu/ci-preflight";
import type { Change } from "@anu/git-changes";
import type { ChangedCode } from "./code/index.ts";
import type { ExtraRuns } from "./runs/extra-runs.ts";

/** What every question about a change starts from. */
export interface CheckContext {
  change: Change;
  code: ChangedCode;
  /** What the project's checks found in the user's own tree. */
  results: CheckResult[];
  extraRuns: ExtraRuns;
  dependenciesChanged: boolean;
}
