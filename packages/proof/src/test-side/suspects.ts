import type { TestResult } from "@anu/ci-preflight";
import type { Entry } from "../proof.ts";
import { byKey, filesOf, keyOf, type Run, testsOf, whyUnfinished } from "../runs/run.ts";
import { describeLapse } from "./describe.ts";
import type { Suspect } from "./new-suite.ts";
import type { Trial } from "./trial.ts";

function keysOf(runs: Run[]): Set<string> {
  return new Set(testsOf(runs).map(keyOf));
}

async function suspectsAmong(
  { suite }: Trial,
  tests: TestResult[],
  oldKeys: Set<string>,
  origin: Pick<Suspect, "checkId" | "onNewCode">,
): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const test of tests) {
    const { now, ...followed } = await suite.follow(test, oldKeys);
    if (now === "failed") continue;
    // A new suite that was cut short is reported as that, and not test by test.
    if (now === "deselected" && suite.wasCutShort(origin.checkId)) continue;
    suspects.push({ ...followed, now, ...origin });
  }
  return suspects;
}

/** The old tests that fail on the new code, and do not in the new suite. */
export async function findFailing(trial: Trial): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const { run } of trial.oldRuns) {
    const failed = testsOf([run]).filter(({ status }) => status === "failed");
    const origin = { checkId: run.id, onNewCode: "failed" } as const;
    suspects.push(...(await suspectsAmong(trial, failed, keysOf([run]), origin)));
  }
  return suspects;
}

/** The tests of the base that a run could not get to, each with the reason as its message. */
function withoutResult(run: Run, base: Run[]): TestResult[] {
  const hasFinished = run.ending.kind === "finished";
  if (hasFinished && run.unloaded.length === 0) return [];
  const reached = byKey(testsOf([run]));
  const wholeFiles = new Set(hasFinished ? filesOf(testsOf([run])) : []);
  const messages = new Map(run.unloaded.map(({ file, message }) => [file, message]));
  const fallback = whyUnfinished(run) ?? run.unloaded[0]?.message;
  return testsOf(base)
    .filter((test) => !reached.has(keyOf(test)))
    .filter(({ file }) => messages.has(file) || !wholeFiles.has(file))
    .map((test) => ({ ...test, message: messages.get(test.file) ?? fallback }));
}

/** The old tests that give no result on the new code. Only the base can name them. */
export async function findUnreached(trial: Trial, base: Run[]): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const { run } of trial.oldRuns) {
    const atBase = base.filter(({ id }) => id === run.id);
    const origin = { checkId: run.id, onNewCode: "no_result" } as const;
    const oldKeys = keysOf([run, ...atBase]);
    suspects.push(...(await suspectsAmong(trial, withoutResult(run, atBase), oldKeys, origin)));
  }
  return suspects;
}

/** Warns of the old tests that pass on the new code, and that the new suite no longer runs. */
export async function findLapsed({ suite, oldRuns }: Trial): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { run } of oldRuns.filter((each) => !suite.wasCutShort(each.run.id))) {
    const oldKeys = keysOf([run]);
    for (const test of testsOf([run])) {
      if (test.status !== "passed" || suite.passes(test)) continue;
      const { now, ...followed } = await suite.follow(test, oldKeys);
      if (now === "passed" || now === "failed") continue;
      if (now === "deleted" && followed.replacements.length > 0) continue;
      entries.push(describeLapse({ ...followed, now }));
    }
  }
  return entries;
}
