import { assertionsOf } from "./assertions.ts";
import {
  assertsOtherwise,
  checkLess,
  countLostChecks,
  hasSameChecks,
  isHelperWeaker,
} from "./compare.ts";
import { overlapOf, pairsIn, spelledIn } from "./likeness.ts";
import { bodyShapeOf, ownShapeOf, reachedWordsOf, reachOf } from "./reach.ts";
import { callingSameCode } from "./related-tests.ts";
import { remembered } from "./remembered.ts";
import {
  describePlace,
  findMoves,
  findRemovedExample,
  findRemovedSubject,
  type Move,
} from "./removed.ts";
import { findTest, type ReportedTest } from "./reports.ts";
import { renamed, type SourceTest } from "./source-file.ts";
import { gainsStandIn } from "./stand-ins.ts";
import { subjectNamesOf } from "./subjects.ts";
import { type Node, rewrite, shapeOf } from "./tree.ts";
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
  /** Whether the new form, or else a replacement, expects other values, and not merely less. */
  assertsOtherwise: boolean;
  /** How many checks it had, and how many of them have no counterpart in its successors. */
  checks?: { all: number; lost: number };
  /** The other new or edited tests that call the same code. */
  replacements: SourceTest[];
  /** What the test was about, if the change removed that: `total in src/total.ts`. */
  removedSubject?: string;
  /** What it was about, if the change renamed or moved that. All else here is then said names aside. */
  movedSubject?: MovedSubject;
}

interface MovedSubject {
  from: string;
  to: string;
  /** Otherwise the new code may only look like the old. */
  isSure: boolean;
  /** Whether what is left of the test plainly checks less of it. */
  isCheckedLess: boolean;
}

type Names = ReadonlyMap<string, string>;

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
const pairsOf = remembered(({ node }: SourceTest): Set<string> => pairsIn(spelledIn(node)));

function likeness(a: SourceTest, b: SourceTest): number {
  return overlapOf(pairsOf(a), pairsOf(b));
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

/** Whether a test's checks no longer reach the real code, or are no longer heard. */
async function isUndermined(
  code: ChangedCode,
  old: SourceTest,
  now: SourceTest,
  names: Names,
): Promise<boolean> {
  const before = await subjectNamesOf(code, code.before, old);
  const after = await subjectNamesOf(code, code.after, now);
  const words = reachedWordsOf(now);
  // The same name now comes from somewhere else, such as a fake among the tests.
  const isFaked = (name: string): boolean => words.has(name) && !after.has(name);
  if ([...before].map((name) => names.get(name) ?? name).some(isFaked)) return true;
  if (await gainsStandIn(code, renamed(old, names), renamed(now, names))) return true;
  return losesHelperChecks(code, old);
}

function shapeOfAll(test: SourceTest): string {
  return reachOf(test).map(shapeOf).join("\n");
}

/** Titles are often named after the subject, and follow its new name. */
function shapeLessTitles(test: SourceTest): string {
  const titles = new Set(test.titles.flat());
  const withoutTitle = (node: Node): Node | undefined => {
    if (node === test.body) return node;
    return titles.has(node.value ?? "") ? { ...node, value: "" } : undefined;
  };
  return reachOf(test)
    .map((node) => shapeOf(rewrite(node, withoutTitle)))
    .join("\n");
}

function namesOf(moves: Move[]): Names {
  const names = new Map<string, string>();
  for (const { from, to } of moves) {
    if (from.name && to.name && from.name !== to.name) names.set(from.name, to.name);
  }
  return names;
}

/** Leaves out the tests that were there before, and only took up some new names. */
async function withoutFollowers(
  code: ChangedCode,
  tests: SourceTest[],
  names: Names,
): Promise<SourceTest[]> {
  const before = (await openChangedTests(code, "before")).flatMap((source) => source.tests);
  const bodies = new Set(before.map((test) => bodyShapeOf(renamed(test, names))));
  return tests.filter((test) => !bodies.has(bodyShapeOf(renamed(test, names))));
}

async function findHistory(code: ChangedCode, old: SourceTest): Promise<TestHistory> {
  const moves = await findMoves(code, old);
  const move = moves.find(({ to }) => to.isSure) ?? moves[0];
  const names = namesOf(moves);
  const named = (test: SourceTest): SourceTest => renamed(test, names);

  const calling = await callingSameCode(code, old, await touchedTests(code), names);
  const related = move ? await withoutFollowers(code, calling, names) : calling;
  const newForm = await findNewForm(code, named(old), new Set(related));
  const holdsNewForm = (test: SourceTest): boolean =>
    test.file === newForm?.file && test.line <= newForm.line && newForm.endLine <= test.endLine;
  const replacements = related.filter((test) => !holdsNewForm(test));
  const closestForms = (newForm ? [newForm] : replacements).map(named);
  const successors = [...(newForm ? [newForm] : []), ...replacements].map(named);

  const hasSame = newForm !== undefined && hasSameChecks(named(old), named(newForm));
  const isHollow =
    newForm !== undefined &&
    (hasSame || move !== undefined) &&
    (await isUndermined(code, old, newForm, names));
  const keeps = hasSame && !isHollow;
  const shape = move ? shapeLessTitles : shapeOfAll;
  return {
    old,
    newForm,
    isUnchanged: keeps && shape(named(old)) === shape(named(newForm)),
    keepsAssertions: keeps,
    assertsOtherwise: closestForms.some((test) => assertsOtherwise(named(old), test)),
    checks: { all: assertionsOf(old).length, lost: countLostChecks(named(old), successors) },
    replacements,
    removedSubject: await findRemovedSubject(code, old, names),
    movedSubject: move && {
      from: describePlace(move.from),
      to: describePlace(move.to),
      isSure: move.to.isSure,
      isCheckedLess: isHollow || checkLess(named(old), successors),
    },
  };
}

const traceSource = remembered((code: ChangedCode) =>
  remembered((old: SourceTest) => findHistory(code, old)),
);

/** Tells what became of a test that a runner reported on the old test side. */
export async function traceTest(code: ChangedCode, reported: ReportedTest): Promise<TestHistory> {
  const old = await findTest(code.before, reported);
  if (old) return traceSource(code)(old);
  const removedSubject = await findRemovedExample(code, reported.file, reported.name);
  return {
    isUnchanged: false,
    keepsAssertions: false,
    assertsOtherwise: false,
    replacements: [],
    removedSubject,
  };
}
