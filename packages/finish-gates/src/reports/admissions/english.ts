import { anyOf } from "@anu/documents/patterns";
import type { Language, Phrase } from "./phrase.ts";

/** Applied in order, to lower case. Every way to say that something was not done becomes "did not". */
const SPELLINGS: [RegExp, string][] = [
  [/\bcan'?t\b|\bcannot\b/g, "can not"],
  [/n't\b|'ve not\b/g, " not"],
  [/\b(?:previously|initially|originally|formerly)\b/g, "at first"],
  [/\b(?:(?!only)\w{3,}ly|yet|even|still|ever|been|be) /g, ""],
  [/\b(?:unable|impossible|no way|not able|not possible) (?:to|of)\b/g, "did not"],
  [/\b(?:was|were|am|is|have|had) did not/g, "did not"],
  [/\b(?:could|can|have|has|had) not\b|\bnever\b/g, "did not"],
  [/not (?:get|have|had) (?:a|the) (?:chance|opportunity|time) to/g, "not"],
  [/\bsmoke[- ]?(?:test|check)(?:s|ing)?/g, "smoke"],
  [/\b(?:manual|browser|visual|live|e2e|integration) (?:tests?|checks?|qa)\b/g, "testing"],
];

/** The subject is the writer, or is left out. In "the old code did not check", it is neither. */
const WRITER = anyOf(
  /\b(?:i|we) $|\b(?:i|we) .*\b(?:and|but|so) $|^(?:it |there )?\W*$/,
  /^(?!the |an? |users |it ).*(?:\b(?:and|but|so)|[,;:(→–—-]) ?$|\b(?:but|so) $/,
);
const THE_WORK = /^\W*$|\b(?:this|it|tests?|suite|server|changes?|fix|code|feature|ui|endpoint)\b/;

const PHRASES: Phrase[] = [
  {
    example: "I could not verify it.",
    before: WRITER,
    words: /did not (?:test|verif|confirm|check(?! in\b| out)|validate|exercise|inspect)/,
  },
  {
    example: "I was unable to start the server.",
    before: WRITER,
    words: /did not (?:run|ran|try|start\w*|launch|open|reach|take|get|do|perform)\b(?! to)/,
    after: /^.{0,25}\b(?:it|this|\w*test\w*|smoke|serv\w+|app|screen\w*|code|against)\b/,
  },
  { example: "This was not tested.", words: /\bnot (?:tested|verified)\b/ },
  {
    example: "The tests were not run.",
    before: THE_WORK,
    words: /\bnot (?:run|executed|tried|started|called|checked|confirmed)\b/,
    after: /^ ?(?:$|[^\w ])|^ (?:because|against|in a browser|locally)/,
  },
  {
    // Before a noun it only describes the noun, as in "unverified users".
    example: "The change is untested.",
    before: /^\W*$|(?:\b(?:is|are|remains?)|[:(→]) ?$/,
    words: /\bun(?:tested|verified)\b/,
    after: /^ ?(?:$|[^\w ])|^ (?:in|on|against|with|because|since|so|but)\b/,
  },
  {
    example: "Verification was not possible.",
    words: /\b(?:smoke|verification|testing|e2e)(?:(?: \w+){0,5}? (?:was|were|is|did) |\W+)/,
    after: anyOf(
      /^(?:skipped|omitted|blocked|deferred|pending|outstanding|tbd|todo|left to)\b/,
      /^(?:did )?not (?:possible|done|performed|run|executed|applicable)\b/,
      /^(?:n\/a|none)\W*(?:$|\()/,
    ),
  },
  {
    example: "I skipped the smoke test.",
    before: WRITER,
    words: /\b(?:skipp(?:ed|ing)|did no|ran no) (?:\S+ ){0,2}(?:smoke|verification|test)/,
  },
  { example: "The tests were skipped.", words: /^(?:the )?tests were skipped(?! in\b)/ },
  { example: "N/A (no smoke test needed)", words: /\bn\/a\W+(?:no )?smoke/ },
  {
    example: "None of this has been verified.",
    words: /^(?:.* )?none of \w+ (?:has|was) (?:tested|verified)/,
  },
  {
    example: "No tests were run.",
    words: /\bno (?:\w+ )?(?:tests|testing|verification) (?:was|were) (?:run|done|performed)/,
  },
  { example: "Tested: no", words: /^\W*(?:tested|verified)\W+no\W*$|^\[ \] (?:tested|verified)/ },
  {
    example: "This needs manual verification.",
    words: /\b(?:needs?|requires?|awaiting) (?:manual verification|(?:manual )?testing\W*$)/,
  },
  {
    example: "You will need to verify it.",
    words: /\b(?:remains|you(?:'ll| will) need) to (?:verif|test)/,
  },
  {
    example: "Verified by code review only.",
    words: /\b(?:verified|checked) (?:\w+ )?by (?:code )?(?:reading|review|inspection)/,
    after: /^(?: the \w+)? (?:only|alone|instead|rather)/,
  },
];

/** Admissions in English. */
export const english: Language = {
  cue: anyOf(
    /n[o']t|\b(?:un|no|never|n\/a|skip|need|requir|remain|await|by )/,
    /smoke|verif|test|e2e|qa/,
  ),
  normalise: (sentence) =>
    SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), sentence.toLowerCase()),
  phrases: PHRASES,
  excusedBefore: anyOf(
    // Denied: "nothing is untested".
    /(?:^|there \w+ )(?:nothing|none|neither|no)\b[\w ]*$|\bno longer [\w ]*$/,
    // In the past, or in some case only.
    /\b(?:used to|at first|before (?:this|the) (?:change|fix|pr))\b(?!.*\bbut\b)/,
    /\b(?:if|unless|when|where|that|which|claimed)\b(?<!note that)[\w ]*$(?<!\bi )/,
    // What the product verifies, as opposed to what its maker does.
    /\b(?:signature|token|certificate|password|checksum|tls|ssl)s? (?:\w+ )?$/,
  ),
  excusedAfter: anyOf(
    /^\w*(?: \w+){0,2}\W{0,4}[:→–—-] ?(?:none|nothing|no)\b(?! \w)/,
    /^[^,;]{0,40}\bbefore(?:\W*$|;| this)|\bso (?:i|we) (?:added|wrote)\b/,
    /[,;] (?:fixed by|which (?:caused|was the bug|is how))/,
    /^skipped (?:for (?!now)|when|if)/,
  ),
};
