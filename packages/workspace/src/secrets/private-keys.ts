import { isPath, type Span } from "./values.ts";

/** How far a private key has been read. Output that comes in pieces keeps one from piece to piece. */
export interface KeyProgress {
  /** The key is over after this many more lines that are no part of it. */
  patience: number;
  /** Where the text of the key started in its last line, which shows its short final line. */
  column?: number;
}

/** Room for headers such as `Proc-Type`, and for the lines of other programs in between. */
const PATIENCE = 20;
const SHORTEST_LINE = 16;
const MARKER = /(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-*/g;

/** Whether a word can be a line of a key, and not a name, a path or a commit that follows it. */
function isKeyLine(word: string): boolean {
  if (word.length < SHORTEST_LINE || isPath(word) || /^[a-f\d]{40}$/.test(word)) return false;
  return word.length >= 2 * SHORTEST_LINE || /[\d+]|[A-Z]{3}/.test(word);
}

/** The text of a key in one line, whatever a logger or a quote has put around it. */
function keyTextIn(line: string, progress: KeyProgress): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index } of line.matchAll(/[A-Za-z0-9+/]+=?=?/g)) {
    const end = index + run.length;
    if (!/^ {0,8}(?:$|["'`\r])/.test(line.slice(end, end + 10))) continue;
    const isLong = isKeyLine(run);
    if (!isLong && index !== progress.column && !run.endsWith("=")) continue;
    spans.push([index, end]);
    progress.column = isLong ? index : undefined;
    if (isLong) progress.patience = PATIENCE;
  }
  return spans;
}

/** The text of a key in a stretch that holds no marker. */
function keyTextBetween(text: string, [from, to]: Span, progress: KeyProgress): Span[] {
  const spans: Span[] = [];
  let start = from;
  for (const line of progress.patience > 0 ? text.slice(from, to).split("\n") : []) {
    if (progress.patience <= 0) break;
    if (line) progress.patience--;
    for (const [first, last] of keyTextIn(line, progress))
      spans.push([start + first, start + last]);
    start += line.length + 1;
  }
  return spans;
}

/** The private keys in PEM form, also one whose start or end is missing. */
export function findPrivateKeys(text: string, progress: KeyProgress): Span[] {
  const found: Span[][] = [];
  let from = 0;
  for (const { 0: marker, 1: edge, index } of text.matchAll(MARKER)) {
    const between = text.slice(from, index);
    if (edge === "END" && progress.patience <= 0) {
      // The start was cut off. The earlier lines are long enough to be known as random text.
      from = index - between.split("\n").slice(-3).join("\n").length;
      progress.patience = PATIENCE;
    }
    const [, oneLine] = /^([\w+/= ,:-]*[^-])-----$/.exec(text.slice(from, index)) ?? [];
    if (edge === "END" && from > 0 && oneLine) found.push([[from, from + oneLine.length]]);
    else found.push(keyTextBetween(text, [from, index], progress));
    progress.patience = edge === "BEGIN" ? PATIENCE : 0;
    progress.column = undefined;
    from = index + marker.length;
  }
  found.push(keyTextBetween(text, [from, text.length], progress));
  return found.flat();
}
