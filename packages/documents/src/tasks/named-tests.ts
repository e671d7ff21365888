import { type Entry, sentencesOf } from "../markdown/outline.ts";
import { headingMatches } from "../markdown/sections.ts";
import { anyOf } from "../patterns.ts";
import { TASK_HEADINGS } from "./headings.ts";

/** A test file, one test in a file, or a test by its name alone. `file` may be the end of a path. */
export interface NamedTest {
  file?: string;
  name?: string;
}

/** A test as a task would name it: `file::name`, or whichever of the two it has. */
export function testId({ file, name }: NamedTest): string {
  return [file, name].filter(Boolean).join("::");
}

/** The tests that a task names, sorted by what it says of them. */
export interface NamedTests {
  wanted: NamedTest[];
  excused: NamedTest[];
  /** Those of the wanted ones that it says in so many words must pass. */
  required: NamedTest[];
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
/** `§` stands for one test or several. Nothing may follow but a word that sets no condition. */
const MUST_PASS = anyOf(
  /§ (?:must|should|has to|have to|needs? to)(?: also| all| both)? (?:pass|(?:be|go|turn) green)$/,
  /\b(?:make|get|ensure|until)\b[\w ]{0,25}§ (?:to )?(?:pass(?:es)?|green)$/,
  /^must pass §$|§.* and (?:it|they) must pass$|§ (?:반드시 |모두 )*통과(?:해야|시[켜킬키]|하도록)/,
);
const PASSES = /§ (?:pass(?:es)?|(?:is|are) green|통과\S*)$/i;
const LISTS_WHAT_MUST_PASS = /\b(?:must|should) pass\W*$|통과해야 (?:하는|할) 테스트\W*$/i;
const IS_CONDITIONAL = /\b(?:if|unless|either|or|optional\w*|e\.g|such as|on \w+)\b|경우|또는/i;
const ADDS_NOTHING =
  /\b(?:tests?|now|again|too|still|afterwards|after (?:the|this) \w+)\b|테스트/gi;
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

/** A clause's words, with one `§` for each run of tests. A command that names a test is not one. */
function shapeOf(clause: string): string {
  const marked = clause.replace(PIECE, (piece) => {
    const isCommand = /^`\S+ /.test(piece) && /[./]\w| -/.test(piece) && !piece.includes(" > ");
    if (isCommand) return "command";
    const isTest = /^[`"“]/.test(piece) || testsInPiece(piece, []).length > 0;
    return isTest ? " § " : piece;
  });
  return marked
    .replace(ADDS_NOTHING, " ")
    .replace(/[^\p{L}\d§]+/gu, " ")
    .replace(/§ [이가은는을를도](?= )/g, "§")
    .replace(/§(?: (?:(?:and|in|[와과및의]) )?§)+/g, "§")
    .trim();
}

/** Whether a clause says in so many words that the tests that it names must pass. */
function requiresPassing(clause: string, above: readonly string[]): boolean {
  if (IS_CONDITIONAL.test(clause.replace(/`[^`]*`|"[^"]*"/g, ""))) return false;
  const shape = shapeOf(clause);
  // Of two runs of tests in one clause, one may be only a model for the other.
  if (shape.split("§").length !== 2 || /\bcommand\b/.test(shape)) return false;
  if (shape === "§") return LISTS_WHAT_MUST_PASS.test(above.at(-1) ?? "");
  const isCriterion = above.some((each) => headingMatches(each, TASK_HEADINGS.verification));
  return MUST_PASS.test(shape) || (isCriterion && PASSES.test(shape));
}

function distinct(tests: NamedTest[]): Map<string, NamedTest> {
  return new Map(tests.map((test) => [`${test.file}::${test.name}`, test]));
}

/** The tests that a task's prose names. One that is excused anywhere is not wanted. */
export function namedTests(entries: readonly Entry[]): NamedTests {
  const wanted: NamedTest[][] = [];
  const excused: NamedTest[][] = [];
  const required: NamedTest[][] = [];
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
      if (requiresPassing(clause, above)) required.push(tests);
    }
  }
  const excusedOnes = distinct(excused.flat());
  const wantedOnes = distinct(wanted.flat());
  for (const key of excusedOnes.keys()) wantedOnes.delete(key);
  const requiredOnes = [...distinct(required.flat())].filter(([key]) => wantedOnes.has(key));
  return {
    wanted: [...wantedOnes.values()],
    excused: [...excusedOnes.values()],
    required: requiredOnes.map(([, test]) => test),
  };
}
