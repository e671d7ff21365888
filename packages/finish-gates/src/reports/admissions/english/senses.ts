import { pattern, type Surroundings } from "@anu/documents/patterns";
import { subjectOf, WRITER } from "./clause.ts";
import { FEW_WORDS } from "./words.ts";

/** "Verification is skipped for internal callers" says what the code does. */
const DESCRIBES_A_RULE =
  /\b(?:is|are) (?:now )?skipped (?:for(?! now| this| lack)|when|if|unless|on|by default)\b/i;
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
export function isWritersOwn(around: Surroundings): boolean {
  return WRITER_OR_NOBODY.test(subjectOf(around)) && !THIRD_PARTY_AND.test(around.before);
}

/** "The fix is not verified", and not "the token is not verified". */
export function isNotTheProducts(around: Surroundings): boolean {
  return MANNER.test(around.after) || !VERIFIED_BY_PRODUCT.test(subjectOf(around));
}

/** "The tests were not run", and not "the job was not run on Sundays". */
export function isAboutTheWork(around: Surroundings): boolean {
  const endsClause = /^\s*(?:$|[^\w ])/.test(around.after);
  return MANNER.test(around.after) || (endsClause && ABOUT_THE_WORK.test(subjectOf(around)));
}

/** "The fix is unverified", and not "rows start as unverified". */
export function isNotAState(around: Surroundings): boolean {
  return isNotTheProducts(around) && !NAMES_A_STATE.test(around.before);
}

/** "Verification was skipped", and not "signature verification is skipped for internal callers". */
export function isNotARule({ before, phrase, after }: Surroundings): boolean {
  return !VERIFIED_BY_PRODUCT.test(before.slice(-20)) && !DESCRIBES_A_RULE.test(phrase + after);
}
