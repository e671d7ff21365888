import type { Surroundings } from "@anu/documents/patterns";

/** One way of saying that the work was not tried. */
export interface Phrase {
  /** A sentence that this phrase makes an admission. The tests check that it does. */
  example: string;
  words: RegExp;
  /** Whether, in this sentence, the words are about the writer's own checking. Else they always are. */
  applies?(surroundings: Surroundings): boolean;
}

/** How admissions are worded in one language. */
export interface Language {
  /** A quick test that spares most sentences the phrases, which are slow to compile. */
  cue: RegExp;
  phrases: Phrase[];
  /** Whether the sentence denies the phrase, or uses it to describe a bug or the product. */
  excuses(surroundings: Surroundings): boolean;
}
