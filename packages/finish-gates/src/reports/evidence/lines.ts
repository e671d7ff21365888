import { pattern } from "@anu/documents/patterns";
import { DEFAULT_BRANCHES } from "@anu/git-changes";
import type { Passage } from "../passages.ts";

/** No runner's summary and no status line is longer. Prose is cut by sentence first. */
const LONGEST_LINE = 600;

/** A passage's lines, without terminal colours or backticks. */
export function linesOf(text: string): string[] {
  return text
    .replaceAll("`", "")
    .split("\n")
    .flatMap((line) => (line.length > LONGEST_LINE ? line.split(/(?<=\.) /) : line))
    .map((line) => line.slice(0, LONGEST_LINE).replace(/\s+/g, " ").trim());
}

const HOPED_FOR = pattern`
  \b(?:should|would|will|must|ought to|expect(?:ing)?|(?<!as )expected|e\.g\.|for example|illustrative|hypothetical)\b[^,;.]*$
  |(?:예상|기대)(?!\s*(?:대로|한|했|[과와]))[^,;.]*$|^\[ \]`;
const HOPED_FOR_AFTER = /^[^,;.]{0,15}(?:[어여와해]야|것으로|것입니다|것이다|예정|예상(?!\s*대로))/;

const PLAN = /^[^a-z가-힣]*(?:how to (?:verify|test)|(?:테스트|검증) ?계획)\W*$/i;
const WAS_DONE = /\b(?:ran|got)\b|했|완료/i;

/** Whether a result at `index` of a line is one that the writer expects, not one that was seen. */
export function isHopedFor(passage: Passage, line: string, index: number): boolean {
  if (HOPED_FOR.test(passage.leadIn.slice(-80))) return true;
  if (passage.kind === "code") return false;
  if (PLAN.test(passage.heading) && !WAS_DONE.test(line)) return true;
  return HOPED_FOR.test(line.slice(0, index)) || HOPED_FOR_AFTER.test(line.slice(index));
}

/** As in "on main". */
export const ON_DEFAULT_BRANCH: RegExp = new RegExp(`on (?:${DEFAULT_BRANCHES.join("|")})`);

const BEFORE =
  /before(?: (?:the |my |this )?(?:fix|change|patch)\w*|\s*[:)]|$)|baseline|earlier:|(?:수정|변경|적용|패치)\s*전/;
const WITHOUT_THE_FIX = pattern`
  \b${BEFORE}|(?:수정|변경|적용|패치)\s*전|without (?:the|my|this) (?:fix|change)|\brevert|\bstash|\breproduc
  |\bpreviously|\b(?:was|from) \d|^${ON_DEFAULT_BRANCH}\b|재현|되돌|기존에`;
/** A failure that the writer brought about, to see it handled or to see a test catch it. */
const PROVOKED = pattern`
  \b(?:mutation|deliberately|intentionally|on purpose|temporarily|simulat\w+)\b
  |\bwith the (?:\w+ ){1,2}(?:removed|disabled|stopped|down|commented out)\b|일부러|의도적|고의로|임시로`;
const ONLY_BEFORE = pattern`^[^a-z가-힣]*${BEFORE}(?!\D*\.$)`;
const AFTER = /\b(?:after(?! revert| stash)|now|still)\b|(?:수정|변경|적용|패치)\s*후|이후|현재/i;

/**
 * Whether a result is from before the work, or provoked, going by the nearest label that says.
 * A passing one must be labelled outright, since "a test that reproduces the bug" often heads one.
 */
export function isBesideThePoint(labels: string[], passed: boolean): boolean {
  for (const label of labels) {
    if (AFTER.test(label)) return false;
    if (!passed && PROVOKED.test(label)) return true;
    if ((passed ? ONLY_BEFORE : WITHOUT_THE_FIX).test(label)) return true;
  }
  return false;
}
