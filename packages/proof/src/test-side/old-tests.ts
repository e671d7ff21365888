import type { CheckChoice } from "@anu/ci-preflight";
import { touchedTests } from "../code/index.ts";
import type { Entry } from "../proof.ts";
import { BASE } from "../runs/extra-runs.ts";
import { filesOf, namesOf, type Run, testsOf, whyUnfinished } from "../runs/run.ts";
import { describeRuling } from "./describe.ts";
import { factFinder, formOf } from "./facts.ts";
import type { Suspect } from "./new-suite.ts";
import { findFlaky, findMisplaced } from "./second-look.ts";
import { findFailing, findLapsed, findUnreached } from "./suspects.ts";
import { judgeOldTest, type OldTestFacts } from "./table.ts";
import type { Trial } from "./trial.ts";

/** What to run at the base: the suspects, and whatever the old side could not get to. */
function choicesAtBase({ oldRuns }: Trial, suspects: Suspect[]): CheckChoice[] {
  return oldRuns.flatMap(({ choice, run }) => {
    if (run.ending.kind !== "finished") return [choice];
    const tests = suspects.filter(({ checkId }) => checkId === run.id).map(({ old }) => old);
    const files = filesOf([...tests, ...run.unloaded]);
    if (files.length === 0) return [];
    if (run.unloaded.length > 0) return [{ id: run.id, files }];
    return [{ id: run.id, files, names: namesOf(tests) }];
  });
}

/** What to run on the old code: the new tests that could speak for some suspects. */
async function choicesOnOldCode(
  { code, suite }: Trial,
  suspects: Suspect[],
): Promise<CheckChoice[]> {
  const open = suspects
    .filter(({ now }) => now === "passed" || now === "deleted")
    .filter(({ trace }) => trace.removedSubject === undefined);
  const witnesses = open.flatMap(({ successors, replacements }) => [
    ...successors,
    ...replacements,
  ]);
  if (open.some((suspect) => formOf(suspect) === "same_assertions")) {
    for (const test of await touchedTests(code)) witnesses.push(...suite.resultsOf(test));
  }
  return suite.choicesFor(witnesses.filter(({ status }) => status === "passed"));
}

/** The files and checks of which neither the old side nor the base could name a test. */
async function findBlindSpots({ oldRuns, suite, extraRuns }: Trial, base: Run[]): Promise<Entry[]> {
  const known = new Set(filesOf(testsOf(base)));
  const entries: Entry[] = [];
  for (const { check, run } of oldRuns) {
    for (const { file, message } of run.unloaded) {
      if (known.has(file) || suite.cannotLoad(file)) continue;
      const reason = await extraRuns.explain(
        BASE,
        "could not load as it was, at the base or on the new code",
      );
      entries.push({ heading: "gaps", name: file, file, kind: "test_file", reason, message });
    }
    const why = whyUnfinished(run);
    const atBase = base.find(({ id }) => id === run.id);
    if (why && whyUnfinished(atBase) && !suite.wasCutShort(run.id)) {
      const reason = await extraRuns.explain(
        BASE,
        `did not get to the end of the old tests: ${why}`,
      );
      entries.push({ heading: "gaps", name: check.name, reason });
    }
  }
  return entries;
}

/** Decides about each suspect. Before it calls one silenced, it rules out chance and the place. */
async function judgeSuspects(
  trial: Trial,
  suspects: Suspect[],
  factsOf: (suspect: Suspect) => OldTestFacts,
): Promise<Entry[]> {
  const accused = suspects.filter((suspect) => judgeOldTest(factsOf(suspect)).fate === "silenced");
  const neverPassed = accused.filter((suspect) => factsOf(suspect).atBase !== "passed");
  const misplaced = await findMisplaced(trial, neverPassed);
  const flaky = await findFlaky(trial, accused);
  return suspects.flatMap((suspect): Entry[] => {
    const { name, file, line, message } = suspect.old;
    if (flaky.has(suspect)) return [{ heading: "flaky", kind: "test", name, file, line, message }];
    const ruling = judgeOldTest({ ...factsOf(suspect), needsTheUsersTree: misplaced.has(suspect) });
    return describeRuling(suspect, ruling);
  });
}

/** Names each old test that was silenced, changed or is gone, and what could not be told. */
export async function judgeOldTests(trial: Trial): Promise<Entry[]> {
  const { extraRuns, side } = trial;
  const failing = await findFailing(trial);
  const [base, onOldCode] = await extraRuns.runBesideBase(
    choicesAtBase(trial, failing),
    side.newSideOnOldCode,
    await choicesOnOldCode(trial, failing),
  );
  const unreached = await findUnreached(trial, base);
  // The others are decided by their assertions.
  const weaker = unreached.filter((suspect) => formOf(suspect) === "weaker");
  onOldCode.push(
    ...(await extraRuns.run(side.newSideOnOldCode, await choicesOnOldCode(trial, weaker))),
  );
  return [
    ...(await judgeSuspects(trial, [...failing, ...unreached], factFinder(trial, base, onOldCode))),
    ...(await findBlindSpots(trial, base)),
    ...(await findLapsed(trial)),
  ];
}
