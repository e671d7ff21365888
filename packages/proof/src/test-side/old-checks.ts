import { type CheckInfo, type Failure, WHOLE_FILE } from "@anu/ci-preflight";
import { itemOfFailure, labelOf } from "../blame/items.ts";
import { FailureTally } from "../blame/same-failure.ts";
import { oldPathFinder } from "../changed-paths.ts";
import { assertsOtherwise, type ChangedCode, lostTests, traceTest } from "../code/index.ts";
import type { CheckContext } from "../context.ts";
import type { Entry } from "../proof.ts";
import { COPY } from "../runs/extra-runs.ts";
import { byKey, keyOf, type Run, whyUnfinished } from "../runs/run.ts";
import { isOnlyEnabling } from "./enabling-options.ts";
import type { OldRun } from "./old-runs.ts";
import type { Side } from "./split.ts";
import { judgeOldError, type OldErrorFacts } from "./table.ts";

/** The old tests cover less of the new code than the new ones do, whatever the settings. */
function isAboutCoverage({ name, message }: Failure): boolean {
  return /coverage/i.test(name + message);
}

/** The failures of a run that are not single tests: type errors, lint errors, an exit code. */
function errorsOf(run: Run): Failure[] {
  if (!run.tests) return run.failures;
  if (run.ending.kind !== "finished") return [];
  const tests = byKey(run.tests);
  return run.failures.filter(
    (failure) =>
      !tests.has(keyOf(failure)) && failure.name !== WHOLE_FILE && !isAboutCoverage(failure),
  );
}

/** The errors that the old settings find in the new code, and the new settings do not. */
function hiddenErrors({ results }: CheckContext, side: Side, run: Run): Failure[] {
  const now = results.find(({ id }) => id === run.id);
  const isOpaque = run.isByExitCode || now?.isByExitCode;
  if (isOpaque && now?.result === "FAIL") return [];
  const shown = new FailureTally(results);
  const edited = new Set(side.edits.map(({ path }) => path));
  return errorsOf(run).filter((error) => !shown.take(error, run) && !edited.has(error.file ?? ""));
}

/** Whether the new settings object to the old code in a way that goes with an error. */
function objectsLikewise(error: Failure, objections: Failure[]): boolean {
  return objections.some(
    ({ file, name }) => !file || name === error.name || (!error.file && file !== undefined),
  );
}

/** Where a runner tells no single tests, only their source says what became of them. */
async function findWeakerTests(code: ChangedCode): Promise<OldErrorFacts["weakerTests"]> {
  let found: OldErrorFacts["weakerTests"];
  for (const old of await lostTests(code)) {
    const { keepsAssertions, newForm, replacements, removedSubject } = await traceTest(code, old);
    const successors = newForm ? [newForm] : replacements;
    if (removedSubject) found = "used_removed_code";
    else if (!keepsAssertions && !successors.some((test) => assertsOtherwise(old, test)))
      return "unexplained";
  }
  return found;
}

function reasonOf(facts: OldErrorFacts, check: CheckInfo): string {
  if (facts.needsTheUsersTree) return `is reported by ${check.name} only in a scratch tree`;
  if (facts.weakerTests === "used_removed_code")
    return "had tests of code that the change removed or renamed";
  if (facts.atBase === "could_not_run")
    return `is reported under the old settings of ${check.name}, and the base could not run`;
  return check.kind === "test"
    ? "still fails with the old tests and settings"
    : `is still reported under the old settings of ${check.name}`;
}

/** Names what a check's old config and script find in the new code, and the new ones hide. */
export async function judgeOldCheck(
  context: CheckContext,
  side: Side,
  { check, choice, run }: OldRun,
): Promise<Entry[]> {
  const { change, extraRuns, results, dependenciesChanged } = context;
  const errors = hiddenErrors(context, side, run);
  const successors = results.filter(({ kind }) => kind === check.kind).map(({ id }) => id);
  if (errors.length === 0) {
    const isDropped = !run.tests && run.result === "PASS" && successors.length === 0;
    return isDropped
      ? [{ heading: "warnings", name: labelOf(check), reason: "is no longer run, but would pass" }]
      : [];
  }

  const isKept = successors.includes(check.id);
  const newChoices = isKept ? [choice] : successors.map((id) => ({ id }));
  const [[base], onOldCode] = await extraRuns.runBesideBase(
    [choice],
    side.newSideOnOldCode,
    newChoices,
  );
  const known = new FailureTally(base ? [base] : []);
  const objections = onOldCode.flatMap((each) =>
    each.failures.filter(
      (failure) => !(each.isByExitCode ? base?.result === "FAIL" : known.take(failure, each)),
    ),
  );
  const wasClean = base?.result === "PASS";
  const control = new FailureTally(wasClean || !isKept ? [] : await extraRuns.run(COPY, [choice]));
  const atBase = new FailureTally(base ? [base] : []);
  const onlyEnables = await isOnlyEnabling(change, side);
  const isOpaqueTest = check.kind === "test" && !run.tests;
  const weakerTests = isOpaqueTest ? await findWeakerTests(context.code) : undefined;
  const oldPathOf = oldPathFinder(change);

  return errors.map((error): Entry => {
    const file = error.file && oldPathOf(error.file);
    const failedAtBase = run.isByExitCode ? !wasClean : atBase.take({ ...error, file }, run);
    const facts: OldErrorFacts = {
      atBase: failedAtBase ? "failed" : "passed",
      newSettingsRejectOldCode: objectsLikewise(error, objections),
      newSettingsOnlyEnable: onlyEnables,
      weakerTests,
      dependenciesChanged,
      needsTheUsersTree: control.take(error, run),
    };
    if (whyUnfinished(base)) facts.atBase = "could_not_run";
    const outcome = judgeOldError(facts);
    return {
      heading: outcome === "gap" ? "gaps" : outcome,
      ...itemOfFailure(error, { ...check, ...run }),
      reason: reasonOf(facts, check),
    };
  });
}
