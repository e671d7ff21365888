import { join } from "node:path";
import type { Folder } from "../detection/folders.ts";
import type { Suite } from "../detection/suites.ts";
import { relatedFiles } from "../javascript/related.ts";
import { readJestReport } from "../javascript/report.ts";
import type { ScriptCall } from "../javascript/scripts.ts";
import { findTestJobs } from "../javascript/suites.ts";
import { findInstalled, scriptPath, withTool } from "../javascript/tools.ts";
import type { Check, Plan, Turn } from "../runner.ts";

async function plan(suite: Suite, call: ScriptCall, { scratch, selection }: Turn): Promise<Plan> {
  const { folder, leaves, config } = suite;
  const related = await relatedFiles(suite, call, selection);
  if (related?.length === 0) return { kind: "unaffected" };
  const own = call.args.filter((arg) => !["run", "watch", "dev"].includes(arg));
  const mayBeEmpty = related !== undefined || /passWithNoTests/.test(`${own} ${config}`);
  const report = join(scratch, "report.json");
  return withTool(folder, "vitest", (program) => ({
    kind: "run",
    program,
    args: [
      // Unless it is told to run, vitest watches.
      ...(related ? ["related", ...related, "--run"] : ["run"]),
      ...own.filter((arg) => arg !== "--passWithNoTests"),
      ...leaves.map((leaf) => `--exclude=${leaf}/**`),
      ...["--passWithNoTests", "--bail=0", "--no-cache"],
      // The JSON report leaves out errors thrown outside a test, which the dot reporter prints.
      ...["--reporter=dot", "--reporter=json", `--outputFile.json=${report}`],
      // A part of the tests cannot meet a coverage threshold.
      related
        ? "--coverage.enabled=false"
        : `--coverage.reportsDirectory=${join(scratch, "coverage")}`,
    ],
    env: { ...call.env, PATH: scriptPath(folder.path) },
    mayBeEmpty,
    part: related && {},
    isWrapper: !findInstalled(folder, "vitest/package.json"),
    read: () => readJestReport(report),
  }));
}

/** vitest, where a config, a test script or a dependency names it. */
export const vitest = (folders: Folder[]): Check[] => findTestJobs(folders, "vitest", plan);
