import { pattern } from "@anu/documents/patterns";

/** The runners that a report may name. */
export const RUNNER = pattern`
  \b(?:pytest|unittest|vitest|jest|mocha|playwright|cypress|rspec|phpunit|maven|mvn|gradle|ctest|bats|prove(?= -| t/)
  |(?:go|cargo|dotnet|mix|deno|bun|swift|flutter) test|node --test)\b`;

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
    pattern: /^[= ]*(\d+ (?:passed|failed|errors?|skipped|deselected)\b[\w, ]* in [\d.]+ ?s)/gm,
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
    pattern: /^Files=\d+, Tests=(\d+),.*\nResult: (PASS|FAIL)/gm,
    restate: (total, verdict) => (verdict === "PASS" ? `${total} passed` : "1 failed"),
  },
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

const VERDICTS = {
  passed: pattern`
    ::\S+ PASSED\b|^\w+ > .+ PASSED$|^(?:--- )?PASS:? (?:\S+\.\w+|Test\w+)|^[✓✔√] \S+\.(?:test|spec)\.|^ok \d+ 
    |(?:${RUNNER}|\b(?:npm|pnpm|yarn|make)(?: run)? test)(?: [-\w]*[-/.:]\S*){0,4}(?: 결과)?[ :→—-]+(?:all |모두 |전체 )?(?:tests )?(?:pass(?:ed)?\b|통과(?! ?(?:못|하지|여부)))`,
  failed: pattern`
    ::\S+ (?:FAILED|ERROR)\b|^\w+ > .+ FAILED$|^FAILED \S+::|^(?:--- )?FAIL:? (?:\S+\.\w+|Test\w+)|^not ok \d+ 
    |${RUNNER}(?: [-\w]*[-/.:]\S*){0,4}(?: 결과)?[ :→—-]+(?:fail(?:ed)?\b|실패)`,
};

/** The verdict on a line that gives one without counts, such as `test_a.py::test_b PASSED`. */
export function readVerdict(line: string): { passed: boolean; index: number } | undefined {
  const failed = VERDICTS.failed.exec(line);
  const match = failed ?? VERDICTS.passed.exec(line);
  return match ? { passed: !failed, index: match.index } : undefined;
}
