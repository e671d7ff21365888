import { occurrencesOf } from "@anu/documents/patterns";
import escapeStringRegexp from "escape-string-regexp";
import type { Passage } from "../passages.ts";
import { excuses } from "./english/excuses.ts";
import { cue, phrases } from "./english/phrases.ts";
import { korean } from "./korean.ts";
import { ownSentences, withoutQuotes } from "./own-words.ts";
import type { Language, Phrase } from "./phrase.ts";

/** The languages in which admissions are read. */
export const LANGUAGES: Language[] = [{ cue, phrases, excuses }, korean];

/** How far from a phrase the words that change its sense are looked for. */
const REACH = 200;

const EMOJI = /\p{Extended_Pictographic}|\uFE0F/gu;

function admits(sentence: string, extra: Phrase[]): boolean {
  const cued = LANGUAGES.flatMap((language) =>
    language.cue.test(sentence) ? language.phrases : [],
  );
  return [...cued, ...extra].some(({ words, applies }) =>
    occurrencesOf(words, sentence, REACH).some(
      (around) => (applies?.(around) ?? true) && !LANGUAGES.some(({ excuses }) => excuses(around)),
    ),
  );
}

function literally(text: string): Phrase {
  const words = escapeStringRegexp(text.trim().normalize("NFC"));
  return { example: text, words: new RegExp(words.replace(/\s+/g, "\\s*"), "i") };
}

const SMOKE_TEST = /smoke|스모크/i;
const NOT_APPLICABLE =
  /(?:N\/A|not applicable|해당\s*(?:사항\s*)?없음)(?:\W{0,200}|\s*\(.{0,200}\))$/i;

/** The heading of a smoke test whose every step is marked as not applicable. */
function emptySmokeTest(passages: Passage[]): string[] {
  const [heading, ...steps] = passages.filter((passage) => SMOKE_TEST.test(passage.heading));
  const isEmpty = steps.length > 0 && steps.every(({ text }) => NOT_APPLICABLE.test(text));
  return heading && isEmpty ? [`${heading.text}: N/A`] : [];
}

/** The sentences in which the writer admits that the work was not tried. */
export function findAdmissions(passages: Passage[], extraPhrases: readonly string[]): string[] {
  const extra = extraPhrases.map(literally);
  const sentences = passages.flatMap(ownSentences).filter((sentence) => {
    const words = withoutQuotes(sentence).replace(EMOJI, "").replace(/\s+/g, " ").trim();
    return admits(words, extra);
  });
  return [...sentences, ...emptySmokeTest(passages)];
}
