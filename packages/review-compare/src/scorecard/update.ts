import { readTextIfPresent, withLock, writeText } from "@anu/files";
import { scorecardPage } from "../pages/scorecard-page.ts";
import { metricsPath, type Runtime } from "../runtime/layout.ts";
import {
  readShadowRun,
  readShadowRuns,
  type ShadowRun,
  writeShadowRun,
} from "../runtime/shadow-runs.ts";
import { entryOf } from "./entries.ts";

/** Changes an issue's shadow run under a lock, and brings the scorecard's page up to date. */
export function updateShadowRun<T>(
  runtime: Runtime,
  issue: string,
  change: (earlier: ShadowRun | undefined) => { run: ShadowRun; result: T },
): Promise<T> {
  const page = metricsPath(runtime, "scorecard.md");
  return withLock(page, () => {
    const { run, result } = change(readShadowRun(runtime, issue));
    writeShadowRun(runtime, run);
    writeText(page, scorecardPage(readShadowRuns(runtime).map(entryOf), readTextIfPresent(page)));
    return result;
  });
}
