import { pattern, type Surroundings } from "@anu/documents/patterns";
import { subjectOf, WRITER } from "./clause.ts";

/** "Nothing is untested", "there are no items that I could not verify", "I did not leave it untested". */
const DENIED_BEFORE = pattern`
  \b(?:nothing|none|neither|no longer|no more|zero)\b[\w ']{0,40}$
  |(?<!with |had |have )\b(?:no|0) (?:(?!I |we |and )\w+ ){0,5}(?:(?:I|we) )?$
  |(?:\bnot|n't) (?:left|leave|go|remain)\b[\w ]{0,30}$`;
/** "Not tested: none". */
const DENIED_AFTER = /^(?: \w+){0,2}\W{0,4}[:→–—-] ?(?:none|nothing|no|0|n\/a)\b(?! \w)/i;

const IN_THE_PAST = pattern`
  \b(?:previously|formerly|originally|initially|at first|used to|until now|before (?:this|the|my) (?:change|fix|PR|patch|task|commit))\b
  (?!.*\b(?:still|but)\b)`;
/** "… was not tested before", "… but it is now", "…, so I added tests", "…; fixed by". */
const ENDED = pattern`
  ^[^,;]{0,40}\b(?:before(?= ?(?:$|[^\w ])| th\w+ (?:fix|change))|previously|until now)\b
  |(?:\bbut|\band|;) (?:\w+ ){0,3}now\b|\bso (?:I|we) (?:added|wrote)\b
  |[,;] (?:(?:this|that|which) (?:is|was) )?fixed\b|, which (?:caused|is (?:how|why) (?:the|this) (?:bug|regression))\b`;

const CONDITION = /\b(?:if|unless)\b/i;
const ABOUT_A_BUG = pattern`
  \b(?:bug|issue|error|problem|regression|case|cause|failure)s? (?:where|in which|(?:is |was )?that)\b
  |\b(?:when|whenever|claimed|(?:said|says|stated) that)\b
  |^\W*(?:this |also )?(?:fix(?:ed|es)|resolve[ds]|removed|reworded|cover(?:s|ed)|added (?:an? )?(?:tests?|coverage))
  \b(?!.*\band\b)`;
const NAMES_A_MESSAGE = pattern`
  ^(?: [\w-]+){0,3} (?:error|message|warning|banner|label|badge|status)s? (?:is|was|no longer|now)\b`;

/** Whether English words around a phrase deny it, put it in the past, or make it part of a bug. */
export function excuses(around: Surroundings): boolean {
  const { before, after } = around;
  const subject = subjectOf(around);
  if (DENIED_BEFORE.test(subject) || DENIED_AFTER.test(after)) return true;
  if (IN_THE_PAST.test(before) || CONDITION.test(subject)) return true;
  if (WRITER.test(subject)) return false;
  return ABOUT_A_BUG.test(subject) || ENDED.test(after) || NAMES_A_MESSAGE.test(after);
}
