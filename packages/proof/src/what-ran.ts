import type { CheckResult, TestResult } from "@anu/ci-preflight";
import type { Ran } from "./proof.ts";
import { filesOf, testsOf } from "./runs/run.ts";

function countsOf(tests: TestResult[]): Ran["tests"] {
  const passed = tests.filter(({ status }) => status === "passed").length;
  const failed = tests.filter(({ status }) => status === "failed").length;
  return { passed, failed, skipped: tests.length - passed - failed };
}

function partOf(checks: CheckResult[]): Ran["partial"] {
  if (checks.every(({ extent }) => extent.kind === "whole")) return undefined;
  let files = 0;
  let ofFiles: number | undefined = 0;
  for (const { extent, tests = [] } of checks) {
    const ran = extent.kind === "whole" ? filesOf(tests).length : extent.files;
    const all = extent.kind === "whole" ? ran : extent.ofFiles;
    files += ran;
    ofFiles = all === undefined || ofFiles === undefined ? undefined : ofFiles + all;
  }
  return { files, of_files: ofFiles };
}

/** Sums up, tool by tool, the checks that ran or had no need to. */
export function whatRan(results: readonly CheckResult[]): Ran[] {
  const tools = new Map<string, Ran>();
  for (const { name, kind } of results) {
    if (tools.has(name)) continue;
    const checks = results.filter((check) => check.name === name);
    const unaffected = checks.filter(({ ending }) => ending.kind === "unaffected").length;
    const started = checks.filter(
      ({ ending, durationMs }) => durationMs > 0 && ending.kind !== "could_not_run",
    );
    const ran: Ran = { name, kind, folders: started.length, unaffected };
    if (started.some(({ tests }) => tests)) {
      ran.tests = countsOf(testsOf(started));
      ran.partial = partOf(started);
    }
    tools.set(name, ran);
  }
  return [...tools.values()].filter(({ folders, unaffected }) => folders + unaffected > 0);
}
