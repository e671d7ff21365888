import { type TestResult, WHOLE_FILE } from "@anu/ci-preflight";
import { assertsOtherwise } from "../code/index.ts";
import { byKey, keyOf, type Run, testsOf } from "../runs/run.ts";
import type { Suspect } from "./new-suite.ts";
import type { Edit } from "./split.ts";
import type { OldTestFacts } from "./table.ts";
import type { Trial } from "./trial.ts";

type Results = Map<string, TestResult[]>;

const DEPRECATION = /^[\w.]*(Deprecat|Future|RemovedIn)\w*Warning\b/;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|sh)$/;

/** How a suspect's new form, or else its replacement, compares with its old one. */
export function formOf({ trace, now }: Suspect): OldTestFacts["form"] {
  const { old, newForm, replacements } = trace;
  if (now === "passed" && trace.isUnchanged) return "same";
  if (now === "passed" && trace.keepsAssertions) return "same_assertions";
  const candidates = newForm ? [newForm] : replacements;
  const isOther = old !== undefined && candidates.some((test) => assertsOtherwise(old, test));
  return isOther ? "other_assertions" : "weaker";
}

function statusAtBase(
  { old, checkId }: Suspect,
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
  { successors, replacements }: Suspect,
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
  return role === "settings" || (role === "support" && SOURCE_FILE.test(path));
}

/** Gives what the table asks about a suspect, from the runs of the base and of the new tests on the old code. */
export function factFinder(
  trial: Trial,
  base: Run[],
  onOldCode: Run[],
): (suspect: Suspect) => OldTestFacts {
  const baseResults = byKey(testsOf(base));
  const newResults = byKey(testsOf(onOldCode));
  const anotherTestFailsOnOldCode = testsOf(onOldCode).some(
    (test) => test.status === "failed" && trial.suite.passes(test),
  );
  return (suspect) => ({
    onNewCode: suspect.onNewCode,
    atBase: statusAtBase(suspect, base, baseResults),
    now: suspect.now,
    usedRemovedCode: suspect.trace.removedSubject !== undefined,
    usedDeprecatedCode: DEPRECATION.test(suspect.old.message ?? ""),
    form: formOf(suspect),
    onOldCode: statusOnOldCode(suspect, newResults),
    anotherTestFailsOnOldCode,
    sharedTestCodeChanged: trial.side.edits.some(isSharedCode),
    dependenciesChanged: trial.dependenciesChanged,
    needsTheUsersTree: false,
  });
}
