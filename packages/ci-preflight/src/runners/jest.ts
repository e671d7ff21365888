import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Folder } from "../detection/folders.ts";
import type { Suite } from "../detection/suites.ts";
import { relatedFiles } from "../javascript/related.ts";
import { readJestReport } from "../javascript/report.ts";
import type { ScriptCall } from "../javascript/scripts.ts";
import { findTestJobs } from "../javascript/suites.ts";
import { findInstalled, scriptPath, withTool } from "../javascript/tools.ts";
import type { Check, Plan, Turn } from "../runner.ts";

/**
 * Writes a module for `--filter`, as `--testPathIgnorePatterns` would replace the project's own.
 * It answers in two forms at once: Jest 30 reads paths, and Jest 29 objects.
 */
function writeFilter({ folder, leaves }: Suite, scratch: string): string {
  const file = join(scratch, "filter.cjs");
  const prefixes = JSON.stringify(leaves.map((leaf) => `${join(folder.path, leaf)}/`));
  const isOwn = `!${prefixes}.some((prefix) => test.startsWith(prefix))`;
  writeFileSync(
    file,
    `module.exports = (tests) => ({ filtered: tests.flatMap((test) => ${isOwn} ? [test, { test }] : []) });`,
  );
  return file;
}

async function plan(suite: Suite, call: ScriptCall, { scratch, selection }: Turn): Promise<Plan> {
  const { folder, leaves, config } = suite;
  const related = await relatedFiles(suite, call, selection);
  if (related?.length === 0) return { kind: "unaffected" };
  const own = call.args;
  const report = join(scratch, "report.json");
  return withTool(folder, call.binary, (program) => ({
    kind: "run",
    program,
    args: [
      ...own.filter((arg) => arg !== "--passWithNoTests"),
      ...["--ci", "--passWithNoTests", "--bail=0", "--json", `--outputFile=${report}`],
      ...(leaves.length > 0 ? [`--filter=${writeFilter(suite, scratch)}`] : []),
      // A part of the tests cannot meet a coverage threshold.
      ...(related
        ? ["--coverage=false", "--findRelatedTests", ...related]
        : [`--coverageDirectory=${join(scratch, "coverage")}`]),
      // Last, since it takes every word after it. The project's own reporters may write files.
      "--reporters=default",
    ],
    env: { ...call.env, PATH: scriptPath(folder.path) },
    mayBeEmpty: related !== undefined || /passWithNoTests/.test(`${own} ${config}`),
    isWrapper: call.binary === "jest" && !findInstalled(folder, "jest/package.json"),
    read: () => readJestReport(report),
  }));
}

/** jest, where a config, a test script or a dependency names it. */
export const jest = (folders: Folder[]): Check[] => findTestJobs(folders, "jest", plan);
