import { type Preflight, runPreflight, type Verdict } from "@anu/ci-preflight";
import {
  affectedOnlyOption,
  baseOption,
  defineCommand,
  jsonOption,
  painted,
  printResult,
  projectOf,
  projectRootOption,
  taskIdOption,
  withProgress,
  workspaceOption,
} from "@anu/cli-kit";
import { readChange } from "@anu/git-changes";
import { type Impact, scanImpact } from "@anu/impact-scanner";
import { describeImpact } from "../wording/impact.ts";
import { describePreflight, describeProgress } from "../wording/preflight.ts";

function overallOf({ gate_result }: Impact, { overall }: Preflight): Verdict {
  if (gate_result === "BLOCK" || overall === "FAIL") return "FAIL";
  return gate_result === "WARN" ? "WARN" : overall;
}

/** `anu check`. */
export const command = defineCommand(
  "check",
  "Look for missed callers and run the project's checks, with no set-up",
  "anu check",
  "anu check --affected-only --base origin/main",
)
  .addOption(projectRootOption)
  .addOption(baseOption)
  .addOption(taskIdOption)
  .addOption(affectedOnlyOption)
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const { project, config } = projectOf(options);
    const change = await readChange(project);
    const [preflight, impact] = await withProgress("Running the checks", (update) =>
      Promise.all([
        runPreflight(project, config.gates.ci_preflight, {
          change: options.affectedOnly && change,
          onProgress: (finished, total) => update(describeProgress(finished, total)),
        }),
        scanImpact(change, config.gates.impact_scanner),
      ]),
    );
    const overall = overallOf(impact, preflight);
    const describe = (): string =>
      [
        describeImpact(impact),
        describePreflight(preflight),
        `[CHECK] overall=${painted(overall)}`,
      ].join("\n\n");
    printResult(options, { overall, impact, preflight }, describe, overall === "FAIL");
  });
