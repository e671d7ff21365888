import { expect, test } from "vitest";
import { parseTask } from "../../src/index.ts";

const read = (text) => parseTask(text, "task-7");
const ids = (tests) => tests.map(({ file = "", name = "" }) => `${file}::${name}`);

test.each([
  ["Make tests/test_total.py pass.", ["tests/test_total.py::"]],
  ["`tests/test_a.py::TestCart::test_b` is red.", ["tests/test_a.py::test_b"]],
  ["Fix `test_rounds_up` and `TestTotal`.", ["::test_rounds_up", "::TestTotal"]],
  ["`test_b` in `tests/test_a.py` fails.", ["tests/test_a.py::test_b"]],
  ['The test "rounds half up" fails; so does `tests::zero`.', ["::rounds half up", "::zero"]],
  ["`npx vitest run src/a.test.ts` passes", ["src/a.test.ts::"]],
  ["tests/test_a.py가 통과해야 한다.", ["tests/test_a.py::"]],
  ["Fix `test_a`, but `test_b` may stay red.", ["::test_a"]],
  ["Fix `test_a`. `test_b` is a known failure.", ["::test_a"]],
  ["# Fix `test_a`\n## Out of scope\n- `test_b`", ["::test_a"]],
  ["`test_a` 수정. `test_b` 는 범위 외.", ["::test_a"]],
  ["Run: `pytest tests/test_a.py`\nExpected: FAIL", []],
  ["Add a case to `tests/test_a.py`, for `invoiceTotal` in `src/total.ts`.", []],
  ["## affected_files\n- `a.test.ts`\n## tests_may_change\n- `b.test.ts`", []],
])("%j names %j", (text, tests) => {
  expect(ids(read(text).named_tests)).toEqual(tests);
});

test("a test may be excused within a file that is named", () => {
  const task = read("All of `tests/test_a.py` passes, except `test_slow`.");
  expect(ids(task.named_tests)).toEqual(["tests/test_a.py::"]);
  expect(ids(task.tests_may_stay_red)).toEqual(["::test_slow"]);
});

test.each([
  ["- `tests/**/*.py`: they pin `oldTotal`\n- rounds half up", ["tests/**/*.py", "rounds half up"]],
  ["src/__tests__/**, a.py::test_b", ["src/__tests__/**", "a.py::test_b"]],
  ["- `adds a - b`, `test_c` (renamed)\n- Not `test_d`", ["adds a - b", "test_c"]],
  ["```yaml\n- 'test/*'\n```", ["test/*"]],
  ["None.", []],
])("tests_may_change of %j is %j", (body, entries) => {
  expect(read(`## Tests may change\n${body}`).tests_may_change).toEqual(entries);
});

test.each([
  ["# Round `invoiceTotal`\n\nNow.", "Round invoiceTotal"],
  ["---\ntitle: >-\n  Round the\n  total\nid: 1\n---\n## Description\nText", "Round the total"],
  ["task_id: t-1\n\n## Background\nTotals are wrong.\nVery.", "Totals are wrong."],
  ["word ".repeat(50), `${"word ".repeat(20).trim()}…`],
  ["```\ncode\n```", null],
])("the title of %j is %j", (text, title) => {
  expect(read(text).title).toBe(title);
});

test.each([
  ["The test `test_negates` must pass.", ["::test_negates"]],
  ["Add neg. test/neg3.test.js must pass", ["test/neg3.test.js::"]],
  ["Make `test_a` and `test_b` pass.", ["::test_a", "::test_b"]],
  ["`test_b` in `test_a.py` should now pass.", ["test_a.py::test_b"]],
  ['## Acceptance criteria\n- the test "adds negatives" passes', ["::adds negatives"]],
  ["These tests must pass:\n- `test_a`", ["::test_a"]],
  ["tests/test_a.py가 통과해야 한다.", ["tests/test_a.py::"]],
  ["`test_a` 테스트가 통과해야 합니다.", ["::test_a"]],
  ["Rename `test_a`.", []],
  ["Today `test_a` passes.", []],
  ["`test_client` should pass the token on.", []],
  ["The caller must pass `test_mode`.", []],
  ["`test_a` must not pass.", []],
  ["If you add one, `test_a` must pass.", []],
  ["`npx playwright test e2e/a.spec.ts` must pass.", []],
])("%j requires %j", (text, tests) => {
  expect(ids(read(text).required_tests)).toEqual(tests);
});
