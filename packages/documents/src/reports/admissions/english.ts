import { pattern } from "../patterns.ts";
import type { Language, Phrase, Surroundings } from "./phrase.ts";

const ADVERBS = /(?:(?:\w+ly|yet|even|also|still|just|ever|then|been|be|get|myself) ){0,3}/;
const UNABLE = pattern`
  could ?n[o']t|can ?not|can't|(?:unable|n[o']t (?:been )?able|n[o']t possible|impossible) to
  |no (?:way|time|means|chance) to|n[o']t (?:get|have|had) (?:a |the )?(?:chance|time|way) to`;
const DID_NOT = /(?:did|have|has|had) ?n[o']t|'ve not|never|failed to|(?:have|has) yet to/;
const CHECK = pattern`
  (?:smoke[- ]?|re-?)?test(?:ed)?|verif(?:y|ied)|confirm(?:ed)?|validated?|(?:double-)?check(?:ed)?(?! in the| out)`;
/** "Run" and "start" admit something only when it is the work or its tests that did not run. */
const TRY = pattern`
  (?:(?:re-?)?r[ua]n|tr(?:y|ied)(?! to)|started|start|launch(?:ed)?|open(?:ed)?|executed?|exercised?)
  \ (?:[\w-]+ ){0,3}?(?:it|this|them|anything|tests?|suite|server|app|application|code|browser|changes?|e2e|curl|\w*test|jest|playwright|CODE)
  |(?:take|taken|capture|captured) (?:an?y? )?screenshots?`;
const TESTING = pattern`
  smoke(?:[- ]?(?:test|check)(?:s|ing)?)?|verification|testing|(?:manual|browser|visual|ui|live) (?:tests?|checks?|qa)`;
const IS = /(?: (?:was|were|is|are|has been|have been|had to be)| ?[:=→(–—-]+) ?/;
const MANNER = pattern`
  ^ (?:manually|locally|visually|yet|end.to.end|live|by (?:hand|me)|due to|because
  |(?:in|on|against|with) (?:\w+ ){0,3}?(?:browser|staging|production|server|device|environment|ci))`;

const CLAUSE_START =
  /.*(?:[,;:(→–—]| -+ |\b(?:but|so|however|though|although|therefore|because)\b)/i;
const WRITER = /\b(?:I|we)(?:'\w+)?\b/i;
const WORK = pattern`
  \b(?:this|these|it|changes?|fix|work|feature|implementation|behaviou?r|results?|ui|screen|page|layout|flow|tests?|suite|e2e)\b`;
/** What a product verifies, as opposed to what its maker does. */
const VERIFIED_BY_PRODUCT =
  /\b(?:e-?mail|address|signature|token|cert\w*|user|account|password|checksum|phone|identity|domain|tls|ssl)(?:e?s)?\b(?! (?:flow|page|screen|change|fix|path)s?\b)|\b(?:that|which|who) $/i;

function subjectOf({ before }: Surroundings): string {
  return before.replace(CLAUSE_START, "");
}

/** "I could not verify" and a bare "Could not verify" are the writer's; "users could not" is not. */
const WRITER_OR_NOBODY = pattern`
  (?:^[^a-z]*|${WRITER} ?|\b(?:and|it|there)(?:'s)? )(?:(?:was|were|am|is|have|had|did|\w+ly|still|also|just) ?){0,3}$`;
/** After "and", the subject is still that of the sentence. */
const THIRD_PARTY_AND =
  /^(?:the|an?|users?|it)\b(?!.*\b(?:I|we|but|so)\b).*(?:\bnot|n't|failed)\b.*\band $/i;

function isWritersOwn(around: Surroundings): boolean {
  return WRITER_OR_NOBODY.test(subjectOf(around)) && !THIRD_PARTY_AND.test(around.before);
}

const PHRASES: Phrase[] = [
  {
    words: pattern`(?:${UNABLE}|${DID_NOT}) ${ADVERBS}(?:${CHECK}|${TRY})\b`,
    applies: isWritersOwn,
  },
  { words: pattern`(?:\bnot|n't|cannot|never) ${ADVERBS}(?:\w+-|smoke |browser )?tested\b` },
  {
    words: pattern`(?:\bnot|n't|cannot|never) ${ADVERBS}verifi(?:ed|able)\b`,
    applies: (around) => MANNER.test(around.after) || !VERIFIED_BY_PRODUCT.test(subjectOf(around)),
  },
  {
    words: pattern`(?:\bnot|n't|cannot) ${ADVERBS}(?:run|executed|tried|exercised|checked|confirmed|validated)\b`,
    applies: (around) =>
      MANNER.test(around.after) ||
      (/^\s*(?:$|[.,;:(→–—-])/.test(around.after) &&
        (WORK.test(subjectOf(around)) || !/[a-z]/i.test(subjectOf(around)))),
  },
  {
    // Before a noun it only describes the noun, as in "unverified users".
    words:
      /\bun(?:tested|verified)\b(?= ?(?:$|[.,;:)(–—-])| (?:in|on|against|with|for|as|at|because|since|due|beyond|so|but|and)\b)/i,
    applies: (around) => !VERIFIED_BY_PRODUCT.test(subjectOf(around)),
  },
  {
    words: pattern`
      \b(?:${TESTING}|(?<!\d )(?<=the |^)tests)${IS}(?:skipped|omitted|deferred|pending|todo|not (?:done|performed|possible))\b
      |\b${TESTING} (?:skipped|omitted|pending|not (?:done|performed|possible))\b`,
    applies: ({ before }) => !VERIFIED_BY_PRODUCT.test(before.slice(-20)),
  },
  {
    words: pattern`\bskipp(?:ed|ing) (?:the |all |running )*(?:l1 )?(?:${TESTING}|tests\b)`,
    applies: isWritersOwn,
  },
  {
    words: pattern`
      \bsmoke[- ]?(?:test(?:s|ing)?)?${IS}(?:n/a|not applicable|none)\b|\bn/a[ (:–—-]+(?:no )?smoke
      |\bno (?:\w+ )?(?:${TESTING}|tests)(?: was| were| has been| have been)? (?:run|done|performed|possible)\b
      |\b(?:needs?|requires?|awaiting|pending) (?:manual|visual|human) (?:verification|testing|qa|check)
      |\b(?:needs?|remains?|yet) to be ${ADVERBS}tested|\bwithout ${ADVERBS}(?:testing|running|verifying|trying) (?:it|this|the change)\b
      |\b(?:verified|checked|tested) (?:only )?by (?:reading|inspection|code (?:review|inspection|reading)) (?:only|alone)
      |^\[ \] ${ADVERBS}(?:tested|verified|${TESTING})`,
  },
];

const DENIED_BEFORE = pattern`
  \b(?:nothing|none|no longer|no more|zero)\b[\w ']{0,40}$|(?<!with |had |have )\b(?:no|0) (?:(?!I |we |and )\w+ ){0,5}(?:(?<=that |which )(?:I|we) )?$|(?:\bnot|n't) (?:left|leave|go|remain)\b[\w ]{0,30}$`;
const DENIED_AFTER = /^(?: \w+){0,2}\W{0,4}[:→–—-] ?(?:none|nothing|0|n\/a)\b(?! \w)/i;
const IN_THE_PAST = /\b(?:previously|formerly|originally|initially|at first|used to|until now)\b/i;
const ENDED =
  /^[^,;]{0,40}\b(?:before(?= ?(?:$|[^\w ])| th\w+ (?:fix|change))|previously|until now)\b|\b(?:but|and|;) (?:\w+ ){0,3}now\b/i;
const ABOUT_A_BUG = pattern`
  \b(?:bug|issue|error|problem|regression|case|failure)s? (?:where|in which|that|when)\b|\b(?:if|when|whenever|unless)\b`;
const FIXED =
  /^\W*(?:this |also )?(?:fix(?:ed|es)|resolve[ds]|removed|reworded|added (?:an? )?(?:tests?|coverage)|covers|covered)\b(?!.*\band\b)/i;
const NAMES_A_MESSAGE =
  /^(?: [\w-]+){0,3} (?:error|message|warning|banner|label|badge|status)s? (?:is|was|no longer|now)\b/i;

/** Admissions in English. */
export const english: Language = {
  phrases: PHRASES,
  excuses: (around) => {
    const subject = subjectOf(around);
    if (DENIED_BEFORE.test(subject) || DENIED_AFTER.test(around.after)) return true;
    if (IN_THE_PAST.test(around.before) && !/\b(?:still|but)\b/i.test(around.before)) return true;
    if (WRITER.test(subject)) return /\b(?:if|unless)\b/i.test(subject);
    return (
      ABOUT_A_BUG.test(subject) ||
      FIXED.test(subject) ||
      ENDED.test(around.after) ||
      NAMES_A_MESSAGE.test(around.after)
    );
  },
};
