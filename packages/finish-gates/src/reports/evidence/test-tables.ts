import type { Passage } from "../passages.ts";
import { isBesideThePoint, isHopedFor, linesOf } from "./lines.ts";

/** A name that a runner would print. "Unit tests" or "Login works" beside a tick is a bare claim. */
const TEST_NAME = /\btest_\w|\b[Tt]est[A-Z]|\w(?:[._]test|[._]spec)\.\w|\w::\w/;
const PASS_MARK =
  /^(?:[✅✓✔☑🟢]\P{L}*(?:$|pass|ok|통과|성공)|(?:pass(?:ed)?|ok|통과|성공)(?:$| ?[^\p{L} ]))/iu;
const FAIL_MARK = /^(?:[❌✗✘✖🔴]|(?:fail(?:ed|s)?|error|실패)(?:$| ?[^\p{L} ]))/iu;
/** In a list of what was changed, a tick beside a test file says only that it was written. */
const LISTS_CHANGES = /^(?!.*(?:test|verif|테스트|검증)).*(?:change|files|변경|파일)/i;

const isMark = (cell: string): boolean => PASS_MARK.test(cell) || FAIL_MARK.test(cell);

/** The test that a row names, and its last mark, since "Before" stands left of "After". */
function resultIn(passage: Passage): [name: string, passed: boolean][] {
  if (passage.kind !== "prose" || !passage.text.includes(" → ")) return [];
  const [line = ""] = linesOf(passage.text);
  const cells = line.split(" → ");
  const at = cells.findIndex((cell) => TEST_NAME.test(cell));
  const mark = cells.slice(at + 1).findLast(isMark);
  if (at < 0 || !mark || LISTS_CHANGES.test(passage.heading) || isHopedFor(passage, line, 0))
    return [];
  const passed = PASS_MARK.test(mark);
  if (isBesideThePoint([passage.leadIn, passage.heading], passed)) return [];
  return [[cells.slice(0, cells.findIndex(isMark)).join(), passed]];
}

/** Counts the named tests that tables mark as passed or failed. A test's last row decides. */
export function countMarkedTests(passages: Passage[]): { passed: number; failed: number } {
  const results = new Map(passages.flatMap(resultIn));
  const passed = [...results.values()].filter(Boolean).length;
  return { passed, failed: results.size - passed };
}
