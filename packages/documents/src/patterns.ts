/** Every match of `expression` in `text`. */
export function matchesOf(expression: RegExp, text: string): RegExpExecArray[] {
  // Most text has no match, and testing spares it the making of a global copy.
  return expression.test(text) ? [...text.matchAll(new RegExp(expression, "gi"))] : [];
}

/** A pattern that matches what any of `alternatives` does, in any letter case. */
export function anyOf(...alternatives: RegExp[]): RegExp {
  return new RegExp(alternatives.map(({ source }) => source).join("|"), "i");
}

/** A phrase as it was written, and the text on each side of it. */
export interface Surroundings {
  before: string;
  phrase: string;
  after: string;
}

/**
 * Each place where `words` stand in `text`, with at most `reach` characters on each side. Rules read
 * only these, so that a line of any length takes time in proportion to it.
 */
export function occurrencesOf(words: RegExp, text: string, reach: number): Surroundings[] {
  return matchesOf(words, text).map(({ 0: phrase, index }) => ({
    before: text.slice(Math.max(0, index - reach), index),
    phrase,
    after: text.slice(index + phrase.length, index + phrase.length + reach),
  }));
}
