import { pattern } from "@anu/documents/patterns";
import type { Phrase } from "../phrase.ts";
import {
  isAboutTheWork,
  isNotARule,
  isNotAState,
  isNotTheProducts,
  isWritersOwn,
} from "./senses.ts";
import {
  ADVERBS,
  AS_A_LABEL,
  CHECK,
  COULD_NOT,
  DID_NOT,
  DONE,
  FEW_WORDS,
  IS,
  NOT,
  PUT_OFF,
  READING,
  SMOKE_TEST,
  TESTING,
  TRY,
} from "./words.ts";

/** Every phrase below has one of these; a sentence with none is not read further. */
export const cue = pattern`
  \bn(?:o|ot|one|othing|ever|/a)\b|n't|not\b|\bun|impossible|failed to|yet to|skip|omitted|deferred|pending|todo|tbd|prevent
  |need|require|remain|awaiting|without|only|alone|\[ \]|blocked|outstanding|left|out of|instead|rather|by hand`;

/** The English ways of saying that the work was not tried. */
export const phrases: Phrase[] = [
  {
    example: "I could not verify it.",
    words: pattern`(?:${COULD_NOT}|${DID_NOT}) ${ADVERBS}(?:${CHECK}|${TRY})\b`,
    applies: isWritersOwn,
  },
  {
    example: "The sandbox prevented me from running it.",
    words:
      /\b(?:prevent(?:ed|s)|blocked) (?:me|us) from (?:\w+ly )?(?:running|testing|verifying|checking|starting)\b/i,
  },
  {
    example: "Only tested with mocks, not the real API.",
    words:
      /\b(?:only (?:been )?tested|tested only) (?:with|against) (?:mocks?|stubs?)\b[^.]{0,20}\bnot\b/i,
  },
  {
    example: "This was not tested.",
    words: pattern`${NOT}(?:\w+-|smoke |browser )?tested\b`,
  },
  {
    example: "The fix is not verified.",
    words: pattern`${NOT}verifi(?:ed|able)\b`,
    applies: isNotTheProducts,
  },
  {
    example: "The tests were not run.",
    words: pattern`${NOT}(?:run|executed|called|started|tried|exercised|checked|confirmed|validated)\b`,
    applies: isAboutTheWork,
  },
  {
    // Before a noun it only describes the noun, as in "unverified users".
    example: "The change is untested.",
    words: pattern`
      (?:\bun(?:tested|verified)|(?<=(?:behaviou?r|fix|change) (?:is|remains) )unconfirmed)\b
      (?= ?(?:$|[^\w ])| (?:in|on|against|with|for|as|at|because|since|due|beyond|so|but|and)\b)`,
    applies: isNotAState,
  },
  {
    example: "Testing against the live API was not possible.",
    words: pattern`
      \b(?:${TESTING}|(?<=the |^)tests)${IS}(?:skip(?:ped)?|omitted|blocked|${PUT_OFF}|(?:could )?${NOT}${DONE})\b
      |\b${TESTING}(?: [\w-]+){0,6}? (?:was|is|were|could|has) ?(?:${NOT}${DONE}|${ADVERBS}${PUT_OFF})\b`,
    applies: isNotARule,
  },
  {
    example: "I skipped the smoke test.",
    words: pattern`\bskipp(?:ed|ing) (?:the |all |running |l1 )*(?:${TESTING}|tests\b)`,
    applies: isWritersOwn,
  },
  {
    example: "Smoke test: N/A",
    words: pattern`\b${SMOKE_TEST}${IS}(?:n/a|not applicable|none)\b|\bn/a${AS_A_LABEL}(?:no )?smoke`,
  },
  {
    example: "Tested: no",
    words: pattern`^\W*(?:tested|verified|verification|testing)${AS_A_LABEL}(?:no|none)\W*$`,
  },
  {
    example: "No tests were run.",
    words: pattern`\bno (?:\w+ )?(?:${TESTING}|tests)${IS}(?:run|${DONE})\b`,
  },
  {
    example: "I ran no tests.",
    words: pattern`\b(?:did|ran|performed) no (?:[\w-]+ )?(?:${TESTING}|tests)\b`,
    applies: isWritersOwn,
  },
  {
    example: "No screenshot could be taken.",
    words: /\bno screenshots? could be (?:taken|captured)/i,
  },
  {
    example: "This needs manual verification.",
    words:
      /\b(?:needs?|requires?|awaiting|pending) (?:manual|visual|human) (?:verification|testing|qa|check)/i,
  },
  {
    example: "It remains to be tested.",
    words: pattern`\b(?:needs?|remains?|yet) to be ${ADVERBS}(?:tested|verified)`,
    applies: isNotTheProducts,
  },
  {
    example: "I merged the fix without testing it.",
    words: pattern`\bwithout ${ADVERBS}(?:testing|running|verifying|trying) (?:it|this|the change)\b`,
  },
  {
    // Reading the code took the place of running it.
    example: "Verified by code review only.",
    words: pattern`
      \b(?:verified|checked|relied) (?:\w+ )?(?:by|on|through) ${READING}(?: the \w+)? (?:only|alone|instead|rather than)
      |\b(?:verified|checked) (?:\w+ )?only (?:by|through) ${READING}|\btraced${FEW_WORDS} (?:tests?|cases) by hand`,
  },
  {
    example: "Nothing has been tested.",
    words: pattern`
      \b(?:none of${FEW_WORDS}|nothing) (?:has been|have been|was|were|could be) ${ADVERBS}(?:tested|verified)\b`,
  },
  {
    example: "You will need to verify it.",
    words: pattern`\byou(?:'ll| will)? need to ${ADVERBS}(?:verify|test) (?:it|this|the (?:fix|change))\b`,
  },
  // A box that was left unticked.
  {
    example: "[ ] Tested in a browser",
    words: pattern`^\[ \] ${ADVERBS}(?:tested|verified|${TESTING})`,
  },
];
