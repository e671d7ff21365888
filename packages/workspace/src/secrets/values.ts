/** Where a secret stands in a text: its first character, and the one after its last. */
export type Span = [start: number, end: number];

/** Every place where `part` stands in a text. */
export function placesOf(part: string, text: string): Span[] {
  const spans: Span[] = [];
  let index = part === "" ? -1 : text.indexOf(part);
  while (index !== -1) {
    spans.push([index, index + part.length]);
    index = text.indexOf(part, index + part.length);
  }
  return spans;
}

/** How much a value looks like a secret. The vaguer its name or place, the more it needs. */
export const LOOK = { harmless: 0, word: 1, lettersAndDigits: 2, random: 3 } as const;

/** One of `LOOK`. */
export type Look = (typeof LOOK)[keyof typeof LOOK];

/** Settings, types and stock words that stand where a secret could. */
const ORDINARY_WORDS =
  " true false yes no on off none null nil undefined empty unset missing required optional invalid expired" +
  " enabled disabled default include omit same-origin read write inherit redacted hidden string str number" +
  " int bool boolean bytes any unknown object text await new function async bearer basic ok failed ";

/** Whether a value only points at a secret: `$TOKEN`, `${{ secrets.X }}`, `<your key>`, `%s`. */
function isPlaceholder(value: string): boolean {
  return /^(?:[\\@]?\$(?:[{(]|[A-Za-z_]+\d?\b|\d$)|#?\{[{\w.]*(?:[} ]|$)|<[\w -]+>?$|%\w+%?$)/.test(
    value,
  );
}

/** The share of a text that is made of words, as in `parseUtf8Text` or `src/index`. */
function wordShare(text: string): number {
  const words = text.match(/[A-Z][a-z]{2,}|[a-z]{3,}/g) ?? [];
  return words.filter((word) => /[aeiouy]/i.test(word)).join("").length / text.length;
}

/** How often a text starts a new word or number: at every second character, if it is random. */
function changeRate(text: string): number {
  return (text.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []).length / text.length;
}

/** Whether a text is all words, acronyms and numbers, as `convertUTF16ToUTF8Buffer` is. */
function isName(text: string): boolean {
  const parts = text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|./g) ?? [];
  const isWhole = (part: string): boolean =>
    /^(?:\d|[A-Z]{2,})$/.test(part) || (part.length > 1 && /[aeiouy]/i.test(part));
  return parts.every(isWhole) && wordShare(text) >= 0.4;
}

/** Hashes and ids have one letter case, and names are made of words. A generated secret is neither. */
export function looksRandom(text: string): boolean {
  const sample = text.slice(0, 200);
  if (!/[a-z]/.test(sample) || !/[A-Z]/.test(sample)) return false;
  if (sample.length < 32 && !/\d/.test(sample)) return false;
  if (isName(sample)) return false;
  return changeRate(sample) > 0.17 + 0.25 * wordShare(sample) && wordShare(sample) < 0.7;
}

/** Whether a value is a file's path. Base64 may start with a slash too, but has no plain folder. */
export function isPath(value: string): boolean {
  if (/^(?:~|\.\.?)\/|^[A-Z]:\\/.test(value)) return true;
  return /^\/(?:[a-z_.-]{3,}|Users|Volumes|Library)(?:\/|$)/.test(value);
}

/** How much a value looks like a secret, going by the value alone. */
export function lookOf(value: string): Look {
  if (!/[\p{L}\d]/u.test(value) || isPlaceholder(value) || isPath(value)) return LOOK.harmless;
  if (ORDINARY_WORDS.includes(` ${value.toLowerCase()} `)) return LOOK.harmless;
  const [first = ""] = value.split(" ", 1);
  const pieces = first.match(/[A-Za-z0-9+/]{16,}/g) ?? [];
  const isGenerated = (piece: string): boolean =>
    looksRandom(piece) || (/\d\D*\d/.test(piece) && /[a-z]/i.test(piece) && !piece.includes("/"));
  if (pieces.some(isGenerated) || (first.length >= 20 && looksRandom(first))) return LOOK.random;
  const isMixed = first.length >= 6 && /\d/.test(first) && /[a-z]/i.test(first);
  const isTooLongForAWord = /^(?:[a-z]{16}|[A-Z]{16})/.test(first);
  return isMixed || isTooLongForAWord ? LOOK.lettersAndDigits : LOOK.word;
}
