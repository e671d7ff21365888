import { hasSameChecks, isHelperWeaker } from "./compare.ts";

import { bodyShapeOf, ownShapeOf, reachedWordsOf, reachOf } from "./reach.ts";
import { callingSameCode } from "./related-tests.ts";
import { remembered } from "./remembered.ts";
import { findRemovedExample, findRemovedSubject } from "./removed.ts";
import { findTest, type ReportedTest } from "./reports.ts";
import type { SourceTest } from "./source-file.ts";
import { gainsStandIn } from "./stand-ins.ts";
import { subjectNamesOf } from "./subjects.ts";
import { descendants, shapeOf } from "./tree.ts";
import { type ChangedCode, mayHoldTests, openChangedTests } from "./trees.ts";

/** How alike two tests must be for one to be the other under a new name. */
const LEAST_LIKENESS = 0.7;

/** What became of an old test, as far as the text tells. */
export interface TestHistory {
  /** Absent if the test is not written out in a file that can be read. */
  old?: SourceTest;
  newForm?: SourceTest;
  /** Whether the new form and all of its file that runs for it, imports aside, are as they were. */
  isUnchanged: boolean;
  /** Whether the new form makes the same checks, as reachably, of the same real code. */
  keepsAssertions: boolean;
  /** The other new or edited tests that call the same code. */
  replacements: SourceTest[];
  /** What the test was about, if the change removed or renamed that: `total in src/total.ts`. */
  removedSubject?: string;
}

interface Touched {
  test: SourceTest;
  /** Whether its file had no test of its name. */
  isNew: boolean;
}

const findTouched = remembered(async (code: ChangedCode): Promise<Touched[]> => {
  const touched: Touched[] = [];
  for (const { from, to } of code.changed) {
    if (!to || !mayHoldTests(code, to)) continue;
    const before = from ? await code.before.open(from) : undefined;
    const names = new Set(before?.tests.map(({ name }) => name));
    const shapes = new Set(before?.tests.map(ownShapeOf));
    for (const test of (await code.after.open(to))?.tests ?? []) {
      if (!shapes.has(ownShapeOf(test))) touched.push({ test, isNew: !names.has(test.name) });
    }
  }
  return touched;
});

/** The tests that the change added, or edited in their own text or in a helper of their file. */
export async function touchedTests(code: ChangedCode): Promise<SourceTest[]> {
  return (await findTouched(code)).map(({ test }) => test);
}

/** The tests whose file had none of their name before the change. */
export async function addedTests(code: ChangedCode): Promise<SourceTest[]> {
  const added = (await findTouched(code)).filter(({ isNew }) => isNew);
  return added.map(({ test }) => test);
}

/** The old tests that the change deleted, or edited in their own text or in a helper of their file. */
export async function lostTests(code: ChangedCode): Promise<SourceTest[]> {
  const testsOn = async (side: "before" | "after"): Promise<SourceTest[]> =>
    (await openChangedTests(code, side)).flatMap(({ tests }) => tests);
  const shapes = new Set((await testsOn("after")).map(ownShapeOf));
  return (await testsOn("before")).filter((test) => !shapes.has(ownShapeOf(test)));
}

/** Each pair of neighbouring words in a test, with its title. */
const pairsOf = remembered(({ node }: SourceTest): Set<string> => {
  const words = descendants(node).flatMap(({ value }) => value ?? []);
  return new Set(words.map((word, index) => `${words[index - 1]}\n${word}`));
});

function likeness(a: SourceTest, b: SourceTest): number {
  const shared = [...pairsOf(a)].filter((pair) => pairsOf(b).has(pair)).length;
  return (2 * shared) / (pairsOf(a).size + pairsOf(b).size);
}

/** The test that is most like another. Of equals it is the last, which hides the rest in Python. */
function closest(old: SourceTest, tests: SourceTest[]): SourceTest | undefined {
  const isHiding = !old.source.language.declaresByCall;
  const live = tests.filter(
    (test) => !isHiding || test === test.source.tests.findLast(({ name }) => name === test.name),
  );
  return live.toSorted((a, b) => likeness(old, b) - likeness(old, a))[0];
}

async function findNewForm(
  code: ChangedCode,
  old: SourceTest,
  related: Set<SourceTest>,
): Promise<SourceTest | undefined> {
  const path = code.changed.find(({ from }) => from === old.file) ?? { to: old.file };
  const inPlace = (path.to ? (await code.after.open(path.to))?.tests : undefined) ?? [];
  const added = (await findTouched(code)).filter(({ isNew }) => isNew).map(({ test }) => test);
  const addedAndRelated = added.filter((test) => related.has(test));
  const title = (test: SourceTest): string | undefined => test.titles.at(-1)?.join();
  const ways = [
    inPlace.filter(({ name }) => name === old.name),
    added.filter((test) => bodyShapeOf(test) === bodyShapeOf(old)),
    added.filter(({ name }) => name === old.name),
    added.filter(
      (test) => title(test) === title(old) && (related.has(test) || test.file === path.to),
    ),
    addedAndRelated.filter((test) => likeness(old, test) >= LEAST_LIKENESS),
  ];
  return closest(old, ways.find((tests) => tests.length > 0) ?? []);
}

/** Whether a helper that a test uses from another file checks less than it did. */
async function losesHelperChecks(code: ChangedCode, old: SourceTest): Promise<boolean> {
  const words = reachedWordsOf(old);
  for (const before of await openChangedTests(code, "before")) {
    if (before.file === old.file || !code.isTestSide(before.file)) continue;
    const names = [...(before.scopes[0]?.definitions.keys() ?? [])].filter((name) =>
      words.has(name),
    );
    const after = await code.after.open(before.file);
    if (names.some((name) => isHelperWeaker(before, after, name))) return true;
  }
  return false;
}

async function keepsAssertions(
  code: ChangedCode,
  old: SourceTest,
  now: SourceTest,
): Promise<boolean> {
  if (!hasSameChecks(old, now)) return false;
  const before = await subjectNamesOf(code, code.before, old);
  const after = await subjectNamesOf(code, code.after, now);
  const words = reachedWordsOf(now);
  // The same name now comes from somewhere else, such as a fake among the tests.
  if ([...before].some((name) => words.has(name) && !after.has(name))) return false;
  return !(await gainsStandIn(code, old, now)) && !(await losesHelperChecks(code, old));
}

function isSame(old: SourceTest, now: SourceTest): boolean {
  const shape = (test: SourceTest): string => reachOf(test).map(shapeOf).join("\n");
  return shape(old) === shape(now);
}

const traceSource = remembered((code: ChangedCode) =>
  remembered(async (old: SourceTest): Promise<TestHistory> => {
    const related = await callingSameCode(code, old, await touchedTests(code));
    const newForm = await findNewForm(code, old, new Set(related));
    const keeps = newForm !== undefined && (await keepsAssertions(code, old, newForm));
    const holdsNewForm = (test: SourceTest): boolean =>
      test.file === newForm?.file && test.line <= newForm.line && newForm.endLine <= test.endLine;
    return {
      old,
      newForm,
      isUnchanged: keeps && isSame(old, newForm),
      keepsAssertions: keeps,
      replacements: related.filter((test) => !holdsNewForm(test)),
      removedSubject: await findRemovedSubject(code, old),
    };
  }),
);

/** Tells what became of a test that a runner reported on the old test side. */
export async function traceTest(code: ChangedCode, reported: ReportedTest): Promise<TestHistory> {
  const old = await findTest(code.before, reported);
  if (old) return traceSource(code)(old);
  const removedSubject = await findRemovedExample(code, reported.file, reported.name);
  return { isUnchanged: false, keepsAssertions: false, replacements: [], removedSubject };
}
