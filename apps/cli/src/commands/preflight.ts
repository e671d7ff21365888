import { runPreflight } from "@anu/ci-preflight";
import {
  affectedOnlyOption,
  baseOption,
  defineCommand,
  jsonOption,
  printResult,
  projectOf,
  projectRootOption,
  taskIdOption,
  withProgress,
  workspaceOption,
} from "@anu/cli-kit";
import { readChange } from "@anu/git-changes";
import { describePreflight, describeProgress } from "../wording/preflight.ts";

/** `anu preflight`. */
export const command = defineCommand(
  "preflight",
  "Run the project's tests, type checks and linters, and show all failures at once",
  "anu preflight",
  "anu preflight --affected-only --base origin/main",
)
  .addOption(projectRootOption)
  .addOption(baseOption)
  .addOption(taskIdOption)
  .addOption(affectedOnlyOption)
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const { project, config } = projectOf(options);
    // A full run has no use for the base, but a wrong one is still a mistake to point out.
    const change =
      options.affectedOnly || options.base !== undefined ? await readChange(project) : undefined;
    const preflight = await withProgress("Running the checks", (update) =>
      runPreflight(project, config.gates.ci_preflight, {
        change: options.affectedOnly && change,
        onProgress: (finished, total) => update(describeProgress(finished, total)),
      }),
    );
    printResult(options, preflight, describePreflight, preflight.overall === "FAIL");
  });
