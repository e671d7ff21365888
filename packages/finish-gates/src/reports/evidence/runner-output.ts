import { anyOf } from "@anu/documents/patterns";

/** The runners that a report may name. */
export const RUNNER = anyOf(
  /\b(?:pytest|unittest|vitest|jest|mocha)/,
  /\b(?:playwright|rspec|phpunit|mvn|gradle|ctest)/,
  /\b(?:go|cargo|dotnet|mix|deno|bun|swift|flutter) test\b/,
);

/** A summary that is not one line of counts, and how to say it as one. */
interface Summary {
  pattern: RegExp;
  restate(...groups: string[]): string;
}

function count(text: string, expression: RegExp): number {
  return Number(expression.exec(text.replace(/,(?=\d)/g, ""))?.[1] ?? 0);
}

const SUMMARIES: Summary[] = [
  {
    // vitest and jest. A file that does not load fails without any failing test.
    pattern: /^Test (Files|Suites):? (.*)\n+Tests:? (.*)(?:\n+Errors (.*))?/gm,
    restate: (unit, files, tests, errors = "") => {
      const failed = count(tests, /(\d+) failed/) || count(files, /(\d+) failed/);
      const passed = count(tests, /(\d+) passed/);
      const runner = unit === "Files" ? "vitest" : "jest";
      return `${runner}: ${passed} passed, ${failed + count(errors, /(\d+)/)} failed`;
    },
  },
  { pattern: /^Tests (?=\d.*\(\d+\)$)/gm, restate: () => "vitest: " },
  { pattern: /^Tests: (?=\d.* total$)/gm, restate: () => "jest: " },
  {
    pattern: /^[= ]*(\d+ (?:passed|failed|errors?|skipped)\b[\w, ]*) in [\d.]+ ?s/gm,
    restate: (counts) => `pytest: ${counts}${counts.includes("passed") ? "" : ", 0 passed"}`,
  },
  { pattern: /^[= ]*no tests ran in/gm, restate: () => "pytest: 0 passed in" },
  {
    pattern: /\bRan (\d+) tests? in [\d.]+s\W{1,8}(OK|FAILED)\b(.*)/g,
    restate: (total, verdict, notes) => {
      const broken = count(notes, /\(failures=(\d+)/) + count(notes, /errors=(\d+)/);
      const failed = verdict === "OK" ? 0 : broken || 1;
      const passed = Math.max(0, Number(total) - failed - count(notes, /skipped=(\d+)/));
      return `unittest: ${passed} passed, ${failed} failed`;
    },
  },
  {
    pattern: /^(ok|FAIL) (\S+) (?:[\d.]+s|\(cached\)|\[\w+ failed\])(?! \[no tests)/gm,
    restate: (verdict, name) => `go test ${name}/ 1 ${verdict === "ok" ? "passed" : "failed"}`,
  },
  // cargo prints a result for every target, those without tests too.
  { pattern: /^test result: ok\. 0 passed; 0 failed.*/gm, restate: () => "" },
  { pattern: /^test result: \w+\./gm, restate: () => "cargo test:" },
  { pattern: /\+(\d+)(?: ~\d+)?: All tests passed!/g, restate: (total) => `${total} passed` },
  { pattern: /^OK \((\d+) tests?, \d+ assertions?\)/gm, restate: (n) => `phpunit: ${n} passed` },
  {
    pattern: /^\d+% tests passed, (\d+) tests? failed out of (\d+)/gm,
    restate: (failed, total) => `ctest: ${total} tests, ${failed} failed`,
  },
  {
    pattern: /Executed (\d+) tests?, with (\d+) failures?/g,
    restate: (total, failed) => `${total} tests, ${failed} failed`,
  },
];

/** Restates each runner's own summary in `text` as one line of counts. */
export function restateSummaries(text: string): string {
  return SUMMARIES.reduce(
    (restated, { pattern, restate }) =>
      restated.replace(pattern, (_, ...groups) => restate(...groups)),
    text,
  );
}

/** A test's name in a runner's output or in a table's row, or a command that runs tests. */
const NAMES_TESTS = anyOf(
  RUNNER,
  /\w::\w|\btest_\w|\btest(?!s\b|ed|ing)[a-z]/,
  /[._](?:test|spec)\.\w|^\w+ > |npm test/,
);
const PASSES = anyOf(
  /[:→] ?(?:✅(?: passed)?|pass(?:ed)?|통과)(?: \[.*)?[^\w가-힣]*$/,
  /(?<!\d) (?:passed|통과)(?: \[.*)?[^\w가-힣]*$/,
  /^(?:--- )?PASS\b/,
);
const FAILS = /(?:[:→] ?(?:❌|fail|실패)| failed| 실패)(?: \[.*)?[^\w가-힣]*$|^(?:--- )?FAIL/i;
/** pytest prints a mark for each test. */
const MARKS = /(?:^| )([.FEsx]+) +\[100%\]/;
/** A verdict on a line of its own, below the command. */
const LONE_VERDICT =
  /^(?:result: )?(?:(pass|passed|build success(?:ful)?|통과)|fail|failed|실패)\W*$/i;

/** Whether a line that gives no count says that tests passed. `command` is the last one that was shown. */
export function readVerdict(line: string, command: string): boolean | undefined {
  const marks = MARKS.exec(line)?.[1];
  if (marks) return marks.includes(".") && !/[FE]/.test(marks);
  const lone = LONE_VERDICT.exec(line);
  if (lone) return /test/.test(command) ? lone[1] !== undefined : undefined;
  if (!NAMES_TESTS.test(line)) return undefined;
  if (FAILS.test(line)) return false;
  return PASSES.test(line) ? true : undefined;
}
