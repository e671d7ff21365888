import { COPY } from "../runs/extra-runs.ts";
import { passedIn } from "../runs/run.ts";
import type { Suspect } from "./new-suite.ts";
import type { Trial } from "./trial.ts";

const MISSING_FILE = /ENOENT|No such file|Cannot find (module|package)|ModuleNotFoundError/i;

/**
 * Of some tests that have passed in no scratch tree, finds those that only the user's tree can run.
 * A new form that passes there, and not in a plain copy, shows it.
 */
export async function findMisplaced(
  { suite, extraRuns }: Trial,
  suspects: Suspect[],
): Promise<Set<Suspect>> {
  const passing = suspects.filter(({ now }) => now === "passed");
  const choices = suite.choicesFor(passing.flatMap(({ successors }) => successors));
  const passesInCopy = passedIn(await extraRuns.run(COPY, choices));
  const misplaced = suspects.filter(({ now, successors, old }) => {
    if (now === "passed") return !successors.every(passesInCopy);
    return MISSING_FILE.test(old.message ?? "");
  });
  return new Set(misplaced);
}

/** Runs failed old tests once more, and finds those that then pass. */
export async function findFlaky(
  { oldRuns, side, extraRuns }: Trial,
  suspects: Suspect[],
): Promise<Set<Suspect>> {
  const failed = suspects.filter(({ onNewCode }) => onNewCode === "failed");
  // As much as ran before, since a test may fail only after others.
  const choices = oldRuns
    .filter(({ run }) => failed.some(({ checkId }) => checkId === run.id))
    .map(({ choice }) => choice);
  const passesAgain = passedIn(await extraRuns.run(side.oldSideOnNewCode, choices));
  return new Set(failed.filter(({ old }) => passesAgain(old)));
}
