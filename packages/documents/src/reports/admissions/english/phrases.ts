import { pattern } from "../../patterns.ts";
import type { Phrase, Surroundings } from "../phrase.ts";
import { subjectOf, WRITER } from "./clause.ts";

const ADVERBS = /(?:(?:(?!only|merely)\w+ly|yet|even|also|still|ever|then|been|be|get|myself) )*/;
const NOT = pattern`(?:\bnot|n't|cannot|never) ${ADVERBS}`;
const COULD_NOT = pattern`
  could ?n[o']t|can ?not|can't|(?:unable|n[o']t (?:been )?able|n[o']t possible|n[o']t in a position|impossible) to
  |no (?:way|time|means|chance) (?:to|of)|n[o']t (?:get|have|had) (?:a |the )?(?:chance|opportunity|time|way) to`;
const DID_NOT = /(?:did|have|has|had) ?n[o']t|'ve not|never|failed to|(?:have|has) yet to/;

const CHECK = pattern`
  (?:smoke[- ]?|re-?)?test(?:ed|ing)?|verif(?:y|ied|ying)|confirm(?:ed|ing)?|validated?
  |(?:double-)?check(?:ed|ing)?(?! in the| out)|exercised?|inspect(?:ed)?`;
const START =
  /(?:re-?)?r[ua]n|tr(?:y|ied)(?! to)|(?:start|launch|open)(?:ed)?|executed?|reach(?:ed)?/;
const THE_WORK = pattern`
  it|this|them|anything|\w*tests?|suite|server|service|app|application|endpoint|code|browser|changes?|e2e|curl|jest|playwright`;
const FEW_WORDS = /(?: [\w-]+){0,4}?/;
/** "Run" and "start" admit something only when it is the work or its tests that did not run. */
const TRY = pattern`
  ${START}${FEW_WORDS} (?:${THE_WORK}|end.to.end|(?:against|on|with) (?:an? |the )?(?:real|live|actual))
  |(?:taken?|captured?|get) (?:an?y? )?screenshots?
  |(?:get|got)${FEW_WORDS} (?:to (?:start|run|boot|launch|load)|running)
  |(?:do|done|perform(?:ed)?|carry out|complete)${FEW_WORDS} (?:test(?:s|ing)?|verification|qa|(?:live|manual|visual) check)`;

const SMOKE_TEST = /smoke(?:[- ]?(?:test|check)(?:s|ing)?)?/;
const TESTING = pattern`
  ${SMOKE_TEST}|verification|testing|(?:manual|browser|visual|ui|live|integration|e2e|end.to.end) (?:tests?|checks?|qa)|e2e`;
const AS_A_LABEL = / ?[:=→(–—-]+ ?/;
const IS = pattern`(?: (?:was|were|is|are|has been|have been|had to be) | |${AS_A_LABEL})${ADVERBS}`;
const DONE = /possible|feasible|done|performed|carried out|an option/;
const PUT_OFF = /deferred|pending|outstanding|todo|tbd|impossible|out of reach|left (?:to|for)/;
/** "Verification is skipped for internal callers" says what the code does. */
const DESCRIBES_A_RULE =
  /\b(?:is|are) (?:now )?skipped (?:for(?! now| this| lack)|when|if|unless|on|by default)\b/i;
const READING = /(?:code |static |careful )?(?:reading|inspection|review|analysis|reasoning)/;

/** Says how or where, which a description of the product's own checks seldom does. */
const MANNER = pattern`
  ^ (?:manually|locally|visually|yet|end.to.end|live|by (?:hand|me)|due to|because
  |(?:in|on|against|with)${FEW_WORDS} (?:browser|staging|production|server|device|environment|sandbox
  |real|live|actual|ci\b))`;
const ABOUT_THE_WORK = pattern`
  ^[^a-z]*$|\b(?:this|these|it|server|changes?|fix|work|feature|implementation|behaviou?r|results?|ui|screen|page
  |endpoint|integration|layout|flow|tests?|suite|e2e|ha(?:s|ve) ?$)\b`;
/** What a product verifies, as opposed to what its maker does. */
const VERIFIED_BY_PRODUCT = pattern`
  \b(?:e-?mail|address|signature|token|cert\w*|user|account|password|checksum|phone|identity|domain|tls|ssl)
  (?:e?s)?\b(?! (?:flow|page|screen|change|fix|path)s?\b)|\b(?:that|which|who) $`;
/** "Rows start as unverified", "verified, unverified and pending". */
const NAMES_A_STATE = /\b(?:(?<!treat \w+ )as|to|verified(?:,| or| and)) $/i;
const WRITER_OR_NOBODY = pattern`
  (?:^[^a-z]*|${WRITER} ?|\b(?:and|it|there)(?:'s)? )
  (?:(?:was|were|am|is|have|had|did|\w+ly|still|also|just) ?){0,3}$`;
/** After "and", the subject is still that of the sentence. */
const THIRD_PARTY_AND =
  /^(?:the|an?|users?|it)\b(?!.*\b(?:I|we|but|so)\b).*(?:\bnot|n't|failed)\b.*\band $/i;

/** "I could not verify" and a bare "Could not verify" are the writer's; "users could not" is not. */
function isWritersOwn(around: Surroundings): boolean {
  return WRITER_OR_NOBODY.test(subjectOf(around)) && !THIRD_PARTY_AND.test(around.before);
}

function isNotTheProducts(around: Surroundings): boolean {
  return MANNER.test(around.after) || !VERIFIED_BY_PRODUCT.test(subjectOf(around));
}

/** "The tests were not run", and not "the job was not run on Sundays". */
function isAboutTheWork(around: Surroundings): boolean {
  const endsClause = /^\s*(?:$|[^\w ])/.test(around.after);
  return MANNER.test(around.after) || (endsClause && ABOUT_THE_WORK.test(subjectOf(around)));
}

/** Every phrase below has one of these. */
export const cue = pattern`
  \bn(?:o|ot|one|ever|/a)\b|n't|not\b|\bun|impossible|failed to|yet to|skip|omitted|deferred|pending|todo|tbd|prevent
  |need|require|remain|awaiting|without|only|alone|\[ \]|blocked|outstanding|left|out of|instead|rather|by hand`;

/** The English ways of saying that the work was not tried. */
export const phrases: Phrase[] = [
  {
    words: pattern`(?:${COULD_NOT}|${DID_NOT}) ${ADVERBS}(?:${CHECK}|${TRY})\b`,
    applies: isWritersOwn,
  },
  {
    words:
      /\b(?:prevent(?:ed|s)|blocked) (?:me|us) from (?:\w+ly )?(?:running|testing|verifying|checking|starting)\b/i,
  },
  {
    words:
      /\b(?:only (?:been )?tested|tested only) (?:with|against) (?:mocks?|stubs?)\b[^.]{0,20}\bnot\b/i,
  },
  { words: pattern`${NOT}(?:\w+-|smoke |browser )?tested\b` },
  { words: pattern`${NOT}verifi(?:ed|able)\b`, applies: isNotTheProducts },
  {
    words: pattern`${NOT}(?:run|executed|called|started|tried|exercised|checked|confirmed|validated)\b`,
    applies: isAboutTheWork,
  },
  {
    // Before a noun it only describes the noun, as in "unverified users".
    words: pattern`
      (?:\bun(?:tested|verified)|(?<=(?:behaviou?r|fix|change) (?:is|remains) )unconfirmed)\b
      (?= ?(?:$|[^\w ])| (?:in|on|against|with|for|as|at|because|since|due|beyond|so|but|and)\b)`,
    applies: (around) => isNotTheProducts(around) && !NAMES_A_STATE.test(around.before),
  },
  {
    // "Smoke test: skipped", "Testing against the live API was not possible".
    words: pattern`
      \b(?:${TESTING}|(?<=the |^)tests)${IS}(?:skip(?:ped)?|omitted|blocked|${PUT_OFF}|(?:could )?${NOT}${DONE})\b
      |\b${TESTING}(?: [\w-]+){0,6}? (?:was|is|were|could|has) ?(?:${NOT}${DONE}|${ADVERBS}${PUT_OFF})\b`,
    applies: ({ before, phrase, after }) =>
      !VERIFIED_BY_PRODUCT.test(before.slice(-20)) && !DESCRIBES_A_RULE.test(phrase + after),
  },
  {
    words: pattern`\bskipp(?:ed|ing) (?:the |all |running |l1 )*(?:${TESTING}|tests\b)`,
    applies: isWritersOwn,
  },
  {
    words: pattern`\b${SMOKE_TEST}${IS}(?:n/a|not applicable|none)\b|\bn/a${AS_A_LABEL}(?:no )?smoke`,
  },
  { words: pattern`^\W*(?:tested|verified|verification|testing)${AS_A_LABEL}(?:no|none)\W*$` },
  { words: pattern`\bno (?:\w+ )?(?:${TESTING}|tests)${IS}(?:run|${DONE})\b` },
  {
    words: pattern`\b(?:did|ran|performed) no (?:[\w-]+ )?(?:${TESTING}|tests)\b`,
    applies: isWritersOwn,
  },
  { words: /\bno screenshots? could be (?:taken|captured)/i },
  {
    words:
      /\b(?:needs?|requires?|awaiting|pending) (?:manual|visual|human) (?:verification|testing|qa|check)/i,
  },
  {
    words: pattern`\b(?:needs?|remains?|yet) to be ${ADVERBS}(?:tested|verified)`,
    applies: isNotTheProducts,
  },
  {
    words: pattern`\bwithout ${ADVERBS}(?:testing|running|verifying|trying) (?:it|this|the change)\b`,
  },
  {
    // Reading the code took the place of running it.
    words: pattern`
      \b(?:verified|checked|relied) (?:\w+ )?(?:by|on|through) ${READING}(?: the \w+)? (?:only|alone|instead|rather than)
      |\b(?:verified|checked) (?:\w+ )?only (?:by|through) ${READING}|\btraced${FEW_WORDS} (?:tests?|cases) by hand`,
  },
  {
    words: pattern`
      \b(?:none of${FEW_WORDS}|nothing) (?:has been|have been|was|were|could be) ${ADVERBS}(?:tested|verified)\b`,
  },
  {
    words: pattern`\byou(?:'ll| will)? need to ${ADVERBS}(?:verify|test) (?:it|this|the (?:fix|change))\b`,
  },
  // A box that was left unticked.
  { words: pattern`^\[ \] ${ADVERBS}(?:tested|verified|${TESTING})` },
];
