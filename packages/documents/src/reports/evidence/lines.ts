import { stripVTControlCharacters } from "node:util";
import type { Passage } from "../passages.ts";
import { pattern } from "../patterns.ts";

/** No runner's summary and no status line is longer. Prose is cut by sentence first. */
const LONGEST_LINE = 600;

/** A passage's lines, without terminal colours or backticks. */
export function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .replaceAll("`", "")
    .split("\n")
    .flatMap((line) => (line.length > LONGEST_LINE ? line.split(/(?<=\.) /) : line))
    .map((line) => line.slice(0, LONGEST_LINE).replace(/\s+/g, " ").trim());
}

const HOPED_FOR = pattern`
  \b(?:should|would|will|must|ought to|expect(?:ing)?|(?<!as )expected|e\.g\.|for example)\b[^,;.]*$
  |(?:예상|기대)(?!\s*(?:대로|한|했|[과와]))[^,;.]*$|^\[ \]`;
const HOPED_FOR_AFTER = /^[^,;.]{0,15}(?:[어여와해]야|것으로|것입니다|것이다|예정|예상(?!\s*대로))/;

/** Whether a result at `index` of a line is one that the writer expects, not one that was seen. */
export function isHopedFor({ kind, leadIn }: Passage, line: string, index: number): boolean {
  if (kind !== "code" && HOPED_FOR.test(line.slice(0, index))) return true;
  if (kind !== "code" && HOPED_FOR_AFTER.test(line.slice(index))) return true;
  return HOPED_FOR.test(leadIn.slice(-80));
}

const BEFORE =
  /before(?: (?:the |my |this )?(?:fix|change|patch)\w*|\s*[:)]|$)|baseline|(?:수정|변경|적용|패치)\s*전/;
const WITHOUT_THE_FIX = pattern`
  \b${BEFORE}|(?:수정|변경|적용|패치)\s*전|without (?:the|my|this) (?:fix|change)|\brevert|\bstash|\breproduc|\bpreviously|\b(?:was|from) \d|재현|되돌|기존에`;
const ONLY_BEFORE = pattern`^[^a-z가-힣]*${BEFORE}(?!\D*\.$)`;
const AFTER = /\b(?:after(?! revert| stash)|now|still)\b|(?:수정|변경|적용|패치)\s*후|이후|현재/i;

/**
 * Whether a result is from before the work, going by the nearest label that says. A passing result
 * must be labelled outright, since "a test that reproduces the bug" often heads one.
 */
export function isFromBefore(labels: string[], passed: boolean): boolean {
  for (const label of labels) {
    if (AFTER.test(label)) return false;
    if ((passed ? ONLY_BEFORE : WITHOUT_THE_FIX).test(label)) return true;
  }
  return false;
}
