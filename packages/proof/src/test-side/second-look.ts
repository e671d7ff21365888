import { posix } from "node:path";
import { COPY } from "../runs/extra-runs.ts";
import { passedIn } from "../runs/run.ts";
import type { FailingOldTest } from "./new-suite.ts";
import type { OldSideRuns } from "./old-runs.ts";

/** The words of a message that may be paths, as from the project root and from the check's folder. */
function pathsIn({ oldRuns }: OldSideRuns, { old, checkId }: FailingOldTest): string[] {
  const words = (old.message ?? "").split(/[\s'"`:,()]+/).filter((word) => /[./]\w/.test(word));
  const directory = oldRuns.find(({ check }) => check.id === checkId)?.check.directory ?? ".";
  const folders = [directory, posix.dirname(old.file)];
  return [...words, ...folders.flatMap((folder) => words.map((word) => posix.join(folder, word)))];
}

/**
 * Of some tests that have passed in no scratch tree, finds those that only the user's tree can run.
 * A new form that passes there, and not in a plain copy, shows it. So does a message that
 * names a file which only the user's tree has.
 */
export async function findNeedingUsersTree(
  oldSide: OldSideRuns,
  oldTests: FailingOldTest[],
): Promise<Set<FailingOldTest>> {
  const { suite, extraRuns, side } = oldSide;
  const passing = oldTests.filter(({ now }) => now === "passed");
  const choices = suite.choicesFor(passing.flatMap(({ successors }) => successors));
  const passesInCopy = passedIn(await extraRuns.run(COPY, choices));
  const needing = new Set(passing.filter(({ successors }) => !successors.every(passesInCopy)));
  for (const oldTest of oldTests.filter(({ now }) => now !== "passed")) {
    if (await extraRuns.lacksAny(side.oldSideOnNewCode, pathsIn(oldSide, oldTest)))
      needing.add(oldTest);
  }
  return needing;
}

/** Runs failed old tests once more, and finds those that then pass. */
export async function findFlaky(
  { oldRuns, side, extraRuns }: OldSideRuns,
  oldTests: FailingOldTest[],
): Promise<Set<FailingOldTest>> {
  const failed = oldTests.filter(({ onNewCode }) => onNewCode === "failed");
  // As much as ran before, since a test may fail only after others.
  const choices = oldRuns
    .filter(({ run }) => failed.some(({ checkId }) => checkId === run.id))
    .map(({ choice }) => choice);
  const passesAgain = passedIn(await extraRuns.run(side.oldSideOnNewCode, choices));
  return new Set(failed.filter(({ old }) => passesAgain(old)));
}
