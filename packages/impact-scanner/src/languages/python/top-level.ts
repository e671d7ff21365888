import type { Span } from "../../facts.ts";

const LONG_STRING = String.raw`"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*"""`;
const SHORT_STRING = String.raw`"(?!"")[^"\\\n]*(?:\\\r?[^][^"\\\n]*)*"`;
const STRINGS = [LONG_STRING, SHORT_STRING].flatMap((each) => [each, each.replaceAll('"', "'")]);
const SKIPPED = [String.raw`#[^\n]*|\\\r?\n`, ...STRINGS].join("|");
/** Where a line has code in its first column, unless that carries on the statement above. */
const MARGIN = String.raw`\n(?=[^\s#])(?!(?:else|elif|except|finally)\b)`;
/** A quote that nothing closes, and what starts a statement away from the margin. */
const PUZZLING = String.raw`["';\f]`;
const TOKENS = new RegExp(`${SKIPPED}|([([{])|([)\\]}])|(${PUZZLING})|(${MARGIN})`, "g");

/** Finds a file's top-level statements without parsing it. Nothing, if only a parser can tell. */
export function findTopLevel(text: string): Span[] | undefined {
  const starts: number[] = [];
  let depth = 0;
  let isDecorated = false;
  // A line break in front makes the first line like the rest, and each index that of the next line.
  const tokens = `\n${text}`.matchAll(TOKENS);
  for (const { index, 1: opens, 2: closes, 3: puzzles, 4: atMargin } of tokens) {
    if (opens) depth++;
    if (closes) depth--;
    if (puzzles || depth < 0) return undefined;
    if (!atMargin || depth > 0) continue;
    if (!isDecorated) starts.push(index);
    isDecorated = text[index] === "@";
  }
  if (depth > 0) return undefined;
  return starts.map((start, place) => ({ start, end: starts[place + 1] ?? text.length }));
}
