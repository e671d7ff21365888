import type { Readable } from "node:stream";

/** How many characters of each stream are kept, from its end. */
const KEPT_LENGTH = 16 * 2 ** 20;
/** Longer lines are cut, so that output with no line break cannot fill the memory. */
const LINE_LENGTH = 2 ** 20;

/** Keeps the end of a stream's text, in bounded memory, and gives it when asked. */
export function keepEnd(stream: Readable | null): () => string {
  let text = "";
  stream?.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    if (text.length > 2 * KEPT_LENGTH) text = text.slice(-KEPT_LENGTH);
  });
  return () => text.slice(-KEPT_LENGTH);
}

/** Hands over each line of a stream as it comes. */
export function forEachLine(stream: Readable | null, onLine: (line: string) => void): void {
  let unfinished = "";
  stream?.setEncoding("utf8").on("data", (chunk: string) => {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) {
        onLine(unfinished);
        unfinished = "";
      }
      if (unfinished.length < LINE_LENGTH) unfinished += piece;
    }
  });
  stream?.on("end", () => {
    if (unfinished !== "") onLine(unfinished);
  });
}
