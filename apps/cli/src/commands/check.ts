import {
  affectedOnlyOption,
  baseOption,
  defineCommand,
  jsonOption,
  printResult,
  projectOf,
  projectRootOption,
  repeatable,
  taskIdOption,
  withProgress,
  workspaceOption,
} from "@anu/cli-kit";
import { readChange } from "@anu/git-changes";
import { checkChange } from "@anu/proof";
import { describeCheckProgress, describeProof } from "../wording/check.ts";

/** `anu check`. */
export const command = defineCommand(
  "check",
  "Run the project's checks, and say what the change broke or silenced",
  "anu check",
  "anu check --affected-only --base origin/main",
  "anu check --may-change 'test/legacy/**'",
)
  .addOption(projectRootOption)
  .addOption(baseOption)
  .addOption(taskIdOption)
  .addOption(affectedOnlyOption)
  .option(
    "--may-change <glob>",
    "tests that may be weakened, by file or name; may be repeated",
    repeatable,
  )
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const { project, config } = projectOf(options);
    const change = await readChange(project);
    const proof = await withProgress("Running the checks", (update) =>
      checkChange(change, {
        ownPaths: project.ownPaths,
        preflight: config.gates.ci_preflight,
        impact: config.gates.impact_scanner,
        affectedOnly: options.affectedOnly,
        mayChange: options.mayChange,
        onProgress: (progress) => update(describeCheckProgress(progress)),
      }),
    );
    printResult(options, proof, describeProof, proof.overall === "FAIL");
  });
