import { type TestResult, WHOLE_FILE } from "@anu/ci-preflight";
import { assertsOtherwise } from "../code/index.ts";
import { byKey, keyOf, type Run, testsOf } from "../runs/run.ts";
import type { FailingOldTest } from "./new-suite.ts";
import type { OldSideRuns } from "./old-runs.ts";
import { isSourceFile } from "./spill.ts";
import type { Edit } from "./split.ts";
import type { OldTestFacts } from "./table.ts";

type Results = Map<string, TestResult[]>;

const DEPRECATION = /^[\w.]*(Deprecat|Future|RemovedIn)\w*Warning\b/;

/** How a failing old test's new form, or else its replacement, compares with its old one. */
export function formOf({ trace, now }: FailingOldTest): OldTestFacts["form"] {
  const { old, newForm, replacements } = trace;
  if (now === "passed" && trace.isUnchanged) return "same";
  if (now === "passed" && trace.keepsAssertions) return "same_assertions";
  const candidates = newForm ? [newForm] : replacements;
  const isOther = old !== undefined && candidates.some((test) => assertsOtherwise(old, test));
  return isOther ? "other_assertions" : "weaker";
}

function statusAtBase(
  { old, checkId }: FailingOldTest,
  base: Run[],
  results: Results,
): OldTestFacts["atBase"] {
  const statuses = (results.get(keyOf(old)) ?? []).map(({ status }) => status);
  if (statuses.includes("failed")) return "failed";
  if (statuses.includes("passed")) return "passed";
  if (statuses.length > 0 || results.has(keyOf({ ...old, name: WHOLE_FILE }))) return "skipped";
  // The code may give a test its name, so that a base that loads knows it by another.
  const run = base.find(({ id }) => id === checkId);
  const hasLoaded = run?.ending.kind === "finished" && run.unloaded.length === 0;
  return hasLoaded && !run.isByExitCode ? "passed" : "could_not_load";
}

function statusOnOldCode(
  { successors, replacements }: FailingOldTest,
  results: Results,
): OldTestFacts["onOldCode"] {
  const resultsOf = (test: TestResult): TestResult[] => results.get(keyOf(test)) ?? [];
  const all = [...successors, ...replacements].flatMap(resultsOf);
  if (all.some(({ status }) => status === "failed")) return "failed";
  const closest = successors.length > 0 ? successors : replacements;
  return closest.some((test) => resultsOf(test).length === 0) ? "could_not_load" : "passed";
}

/** Snapshots and data can only say what is expected. Code and settings can do anything. */
function isSharedCode({ path, role }: Edit): boolean {
  return role === "settings" || (role === "support" && isSourceFile(path));
}

/** Gives what the table asks about a failing old test, from the runs of the base and of the new tests on the old code. */
export function factFinder(
  oldSide: OldSideRuns,
  base: Run[],
  onOldCode: Run[],
): (oldTest: FailingOldTest) => OldTestFacts {
  const baseResults = byKey(testsOf(base));
  const newResults = byKey(testsOf(onOldCode));
  const anotherTestFailsOnOldCode = testsOf(onOldCode).some(
    (test) => test.status === "failed" && oldSide.suite.passes(test),
  );
  return (oldTest) => ({
    onNewCode: oldTest.onNewCode,
    atBase: statusAtBase(oldTest, base, baseResults),
    now: oldTest.now,
    usedRemovedCode: oldTest.trace.removedSubject !== undefined,
    usedDeprecatedCode: DEPRECATION.test(oldTest.old.message ?? ""),
    form: formOf(oldTest),
    onOldCode: statusOnOldCode(oldTest, newResults),
    anotherTestFailsOnOldCode,
    sharedTestCodeChanged: oldSide.side.edits.some(isSharedCode),
    dependenciesChanged: oldSide.dependenciesChanged,
    needsTheUsersTree: false,
  });
}
