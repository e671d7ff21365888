import { type Entry, sentencesOf } from "../markdown/outline.ts";
import { anyOf } from "../patterns.ts";

/** A test file, one test in a file, or a test by its name alone. `file` may be the end of a path. */
export interface NamedTest {
  file?: string;
  name?: string;
}

/** The tests that a task names, sorted by what it says of them. */
export interface NamedTests {
  wanted: NamedTest[];
  excused: NamedTest[];
}

const TEST_FILE = anyOf(
  /\wTests?\.(?:java|kt|scala|cs|swift|php)$/,
  /(?:^|\/)test[_-][^/]+\.\w+$|[._-](?:test|spec)s?\.\w+$/,
  /(?:^|\/)(?:tests?|__tests__|spec)\/.*\.(?:py|[cm]?[jt]sx?|rs|go|rb)$/,
);
const TEST_FUNCTION = /^(?:test_\w|[Tt]est[A-Z])[\w/]*(?:\[.*\])?$/;
/** Code in backticks, a quotation or a word. */
const PIECE = /`[^`]+`|"[^"]+"|“[^“”]+”|[^\s`"“,;()]+/g;
const SAYS_TEST = /^(?:tests?|specs?|cases?|테스트[가-힣]?):?$/i;

const EXCUSES = anyOf(
  /\b(?:may|can|will|to) (?:stay|remain|keep|still|continue)(?: \w+)? (?:red|fail)/,
  /\b(?:may|allowed to|expected to|ok to|fine to) fail/,
  /\bknown (?:to )?(?:fail|broken)/,
  /out.of.scope|not in scope|non-goals?|not part of|\bunrelated|pre-?existing/,
  /(?<!not |n['’]t |never )\b(?:ignore|leave|except)\b/,
  /\b(?:separate|another) (?:task|PR)/,
  /(?:do not|don['’]t|no need to|need not) (?:fix|worry|run|pass)/,
  /범위 ?(?:외|밖)|제외|무시|무관|(?:실패해도|깨져도)|별도 (?:작업|이슈)/,
);
/** A file that is only a model, or a place for a new test, may hold other people's red tests. */
const ONLY_POINTS_TO_IT = anyOf(
  /\b(?:add|create|extend|write|modify|see|like|similar|follow|pattern|e\.g)\b/,
  /추가|작성|참고|처럼/,
);
const WANTS_IT_GREEN = /\b(?:pass|green|fix|fail|red\b)|통과|실패|고[치친쳐]/i;
/** A step that sees a test fail neither wants nor excuses it: a later step may. */
const WANTS_IT_RED = /\b(?:should|must|expected:?) fail/i;
const CLAUSE_BREAK = /; |,? but |(?=\bexcept\b)|(?<=지만|으나) /;

/** Reads `tests/test_a.py`, `tests/test_a.py::TestB::test_c`, `a.test.ts > b > c` or `test_c`. */
function testIn(word: string): NamedTest | undefined {
  const [first = "", ...names] = word.replace(/^\.\/|(?::\d+|[.:])$/g, "").split(/::| > /);
  const name = names.at(-1);
  const isPath = !/[\s*<{]/.test(first) && /\.[a-z]+$/.test(first);
  if (isPath && name) return { file: first, name };
  if (isPath) return TEST_FILE.test(first) ? { file: first } : undefined;
  const isInTestModule = name !== undefined && /(?:^|::)tests?::/.test(word);
  return isInTestModule || TEST_FUNCTION.test(name ?? first) ? { name: name ?? first } : undefined;
}

function testsInPiece(piece: string, neighbours: (string | undefined)[]): NamedTest[] {
  const isMarked = /^[`"“]/.test(piece);
  if (!isMarked) {
    // A Korean particle follows a path with no space.
    const test = testIn(piece.replace(/(?<=\w)[가-힣]+$/, ""));
    return test?.file ? [test] : [];
  }
  const inner = piece.slice(1, -1);
  const whole = testIn(inner);
  if (whole) return [whole];
  const inCommand = inner.split(/[\s"']+/).flatMap((word) => testIn(word) ?? []);
  if (inCommand.length > 0) return inCommand;
  return neighbours.some((word) => SAYS_TEST.test(word ?? "")) ? [{ name: inner }] : [];
}

function testsInClause(clause: string): NamedTest[] {
  const pieces = clause.match(PIECE) ?? [];
  const tests = pieces.flatMap((piece, at) =>
    testsInPiece(piece, [pieces[at - 1], pieces[at + 1]]),
  );
  const files = tests.filter(({ name }) => name === undefined);
  const names = tests.filter(({ file }) => file === undefined);
  if (files.length !== 1 || names.length === 0) return tests;
  // "`test_total` in `test_cart.py`" is one test, and not the whole file.
  return tests.filter(({ name }) => name !== undefined).map((test) => ({ ...files[0], ...test }));
}

function distinct(tests: NamedTest[]): Map<string, NamedTest> {
  return new Map(tests.map((test) => [`${test.file}::${test.name}`, test]));
}

/** The tests that a task's prose names. One that is excused anywhere is not wanted. */
export function namedTests(entries: readonly Entry[]): NamedTests {
  const wanted: NamedTest[][] = [];
  const excused: NamedTest[][] = [];
  for (const { kind, text, headings, labels } of entries) {
    if (kind === "code" || (WANTS_IT_RED.test(text) && !/\bpass/i.test(text))) continue;
    // The title is about the whole task, whatever words it has.
    const above = [...headings.slice(headings.length > 1 ? 1 : 0), ...labels];
    for (const clause of sentencesOf(text).flatMap((sentence) => sentence.split(CLAUSE_BREAK))) {
      const tests = testsInClause(clause);
      if (tests.length === 0) continue;
      const words = clause.replace(/`[^`]*`/g, " ");
      const isOnlyPointedTo = ONLY_POINTS_TO_IT.test(words) && !WANTS_IT_GREEN.test(words);
      if ([words, ...above].some((each) => EXCUSES.test(each))) excused.push(tests);
      else wanted.push(tests.filter(({ name }) => name !== undefined || !isOnlyPointedTo));
    }
  }
  const excusedOnes = distinct(excused.flat());
  const wantedOnes = distinct(wanted.flat());
  for (const key of excusedOnes.keys()) wantedOnes.delete(key);
  return { wanted: [...wantedOnes.values()], excused: [...excusedOnes.values()] };
}
