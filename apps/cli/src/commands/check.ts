import { type Preflight, runPreflight, type Verdict } from "@anu/ci-preflight";
import {
  baseOption,
  defineCommand,
  jsonOption,
  printResult,
  projectOf,
  projectRootOption,
  withProgress,
  workspaceOption,
} from "@anu/cli-kit";
import { readChange } from "@anu/git-changes";
import { type Impact, scanImpact } from "@anu/impact-scanner";
import { describePreflight, describeProgress, describeVerdict } from "../wording/preflight.ts";
import { describeImpact } from "./impact-text.ts";

function overallOf({ gate_result }: Impact, { overall }: Preflight): Verdict {
  if (gate_result === "BLOCK" || overall === "FAIL") return "FAIL";
  return gate_result === "WARN" ? "WARN" : overall;
}

export const command = defineCommand(
  "check",
  "Look for missed callers and run the project's checks, with no set-up",
  "anu check",
  "anu check --affected-only --base origin/main",
)
  .addOption(projectRootOption)
  .addOption(baseOption)
  .option("--affected-only", "run only the tests that import the change, directly or not")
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
        `[CHECK] overall=${describeVerdict(overall)}`,
      ].join("\n\n");
    printResult(options, { overall, impact, preflight }, describe, overall === "FAIL");
  });
