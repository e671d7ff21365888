import { pattern } from "@anu/documents/patterns";

/** Words that may stand between "not" and its verb. */
export const ADVERBS =
  /(?:(?:(?!only|merely)\w+ly|yet|even|also|still|ever|then|been|be|get|myself) )*/;
/** A negation, up to its verb. */
export const NOT = pattern`(?:\bnot|n't|cannot|never) ${ADVERBS}`;
/** The ways to say that something was impossible. */
export const COULD_NOT = pattern`
  could ?n[o']t|can ?not|can't|(?:unable|n[o']t (?:been )?able|n[o']t possible|n[o']t in a position|impossible) to
  |no (?:way|time|means|chance) (?:to|of)|n[o']t (?:get|have|had) (?:a |the )?(?:chance|opportunity|time|way) to`;
/** The ways to say that something was left undone. */
export const DID_NOT = /(?:did|have|has|had) ?n[o']t|'ve not|never|failed to|(?:have|has) yet to/;

/** The verbs that admit something with no object. */
export const CHECK = pattern`
  (?:smoke[- ]?|re-?)?test(?:ed|ing)?|verif(?:y|ied|ying)|confirm(?:ed|ing)?|validated?
  |(?:double-)?check(?:ed|ing)?(?! in the| out)|exercised?|inspect(?:ed)?`;
const START =
  /(?:re-?)?r[ua]n|tr(?:y|ied)(?! to)|(?:start|launch|open)(?:ed)?|executed?|reach(?:ed)?/;
const THE_WORK = pattern`
  it|this|them|anything|\w*tests?|suite|server|service|app|application|endpoint|code|browser|changes?|e2e|curl|jest|playwright`;
/** Up to four words of any kind. */
export const FEW_WORDS = /(?: [\w-]+){0,4}?/;
/** "Run" and "start" admit something only when it is the work or its tests that did not run. */
export const TRY = pattern`
  ${START}${FEW_WORDS} (?:${THE_WORK}|end.to.end|(?:against|on|with) (?:an? |the )?(?:real|live|actual))
  |(?:taken?|captured?|get) (?:an?y? )?screenshots?
  |(?:get|got)${FEW_WORDS} (?:to (?:start|run|boot|launch|load)|running)
  |(?:do|done|perform(?:ed)?|carry out|complete)${FEW_WORDS} (?:test(?:s|ing)?|verification|qa|(?:live|manual|visual) check)`;

/** A smoke test, however it is spelt. */
export const SMOKE_TEST = /smoke(?:[- ]?(?:test|check)(?:s|ing)?)?/;
/** The nouns for trying the work. */
export const TESTING = pattern`
  ${SMOKE_TEST}|verification|testing|(?:manual|browser|visual|ui|live|integration|e2e|end.to.end) (?:tests?|checks?|qa)|e2e`;
/** What stands between a label and its answer. */
export const AS_A_LABEL = / ?[:=→(–—-]+ ?/;
/** What joins a noun to what is said of it. */
export const IS = pattern`(?: (?:was|were|is|are|has been|have been|had to be) | |${AS_A_LABEL})${ADVERBS}`;
/** What testing was not, after "not". */
export const DONE = /possible|feasible|done|performed|carried out|an option/;
/** What testing is when it has not happened. */
export const PUT_OFF =
  /deferred|pending|outstanding|todo|tbd|impossible|out of reach|left (?:to|for)/;
/** Looking at the code, as opposed to running it. */
export const READING =
  /(?:code |static |careful )?(?:reading|inspection|review|analysis|reasoning)/;
