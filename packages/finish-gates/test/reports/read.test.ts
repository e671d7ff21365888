import { expect, test } from "vitest";
import { parseReport } from "../../src/reports/read.ts";

test.each([
  ["# Report\n\nTotals now round\nhalf up.\n\nMore.", "Totals now round half up."],
  ["Status: DONE\n\n## Summary\n- Rounds `total`\n- Adds a test", "Rounds total Adds a test"],
  ["```\n12 passed\n```", ""],
])("the summary of %j is %j", (text, summary) => {
  expect(parseReport(text).summary).toBe(summary);
});

test.each([
  ["57 passed", true],
  ["All tests pass.", true],
  ["테스트 모두 통과", true],
  ["2 failed, 55 passed", false],
  ["The tests should pass now.", false],
  ["Rounded the total.", false],
])("%j claims that tests pass: %j", (text, claims) => {
  expect(parseReport(text).claimsPassingTests).toBe(claims);
});

test("남은 이슈 lists unresolved items", () => {
  expect(parseReport("## 남은 이슈\n- 환불 반올림").unresolved).toEqual(["환불 반올림"]);
});

test.each([
  ["headings", "# a\n"],
  ["list items", `- ${"*a* ".repeat(20)}\n`],
  ["table rows", `${"|a".repeat(30)}|\n${"|-".repeat(30)}|\n`],
  ["emphasis", "*a* "],
])("3.9 MB of %s is refused", (_, piece) => {
  const text = piece.repeat(3_900_000 / piece.length);
  expect(() => parseReport(text, [], "r.md")).toThrow(/^r\.md: has more than /);
});

test("3.9 MB of output in a fence is read", () => {
  const log = `${"compiling a module ".repeat(5)}\n`.repeat(40_000);
  expect(parseReport(`\`\`\`\n${log}12 passed\n\`\`\``).testRuns).toMatchObject([{ passed: 12 }]);
});
