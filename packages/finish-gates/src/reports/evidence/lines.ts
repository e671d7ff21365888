import { anyOf } from "@anu/documents/patterns";
import { DEFAULT_BRANCHES } from "@anu/git-changes";
import type { Passage } from "../passages.ts";

/** No runner's summary and no status line is longer. Prose is cut by sentence first. */
const LONGEST_LINE = 600;

/** A passage's lines, without backticks. */
export function linesOf(text: string): string[] {
  return text
    .replaceAll("`", "")
    .split("\n")
    .flatMap((line) => (line.length > LONGEST_LINE ? line.split(/(?<=\.) /) : line))
    .map((line) => line.slice(0, LONGEST_LINE).replace(/\s+/g, " ").trim());
}

const HOPED_FOR = anyOf(
  /\b(?:should|would|will|must|(?<!as )expect(?:ed)?|illustrative)\b[^,;.]*$/,
  /(?:예상|기대)(?! ?(?:대로|한|했))[^,;.]*$|^\[ \]/,
);
const HOPED_FOR_AFTER = /^[^,;.]{0,20}(?:[어여와해]야|예정)/;
const PLAN = /^\W*(?:how to verify|(?:테스트|검증) ?계획)\W*$/i;

/** Whether a result at `index` of a line is one that the writer expects, not one that was seen. */
export function isHopedFor(passage: Passage, line: string, index: number): boolean {
  if (HOPED_FOR.test(passage.leadIn.slice(-80))) return true;
  if (passage.kind === "code") return false;
  if (PLAN.test(passage.heading)) return true;
  return HOPED_FOR.test(line.slice(0, index)) || HOPED_FOR_AFTER.test(line.slice(index));
}

const BEFORE = /^\W*(?:before\b|baseline|earlier|(?:수정|변경) ?전)(?!\D*\.$)/i;
/** A failure from before the work, or one that the writer brought about to see a test catch it. */
const PROVOKED = anyOf(
  /\bbefore\b|\b(?:was|at first|previously|red|baseline|revert\w*|reproduc\w*)\b/,
  /without the fix|\b(?:mutation|deliberately|on purpose)\b|(?:수정|변경) ?전|재현|일부러/,
  new RegExp(`^on (?:${DEFAULT_BRANCHES.join("|")})\\b`),
);
const AFTER = /\b(?:after(?! revert)|now|still)\b|(?:수정|변경) ?후/i;

/** Whether a result is from before the work, or provoked, going by the nearest label that says. */
export function isBesideThePoint(labels: string[], passed: boolean): boolean {
  const pattern = passed ? BEFORE : PROVOKED;
  const label = labels.find((each) => AFTER.test(each) || pattern.test(each));
  return label !== undefined && !AFTER.test(label);
}
