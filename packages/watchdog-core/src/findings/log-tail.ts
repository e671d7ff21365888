import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";

const BYTES = 16_384;
const LINES = 8;
const WIDTH = 240;

function readEnd(file: string): string {
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.alloc(BYTES);
    const position = Math.max(0, fstatSync(descriptor).size - BYTES);
    const text = buffer.toString("utf8", 0, readSync(descriptor, buffer, { position }));
    // The cut may have left half of a secret, which no pattern would know.
    return position > 0 ? text.replace(/^\S*/, "…") : text;
  } finally {
    closeSync(descriptor);
  }
}

/** The last lines of a log, as plain text without secrets. A log that cannot be read has none. */
export function logTail(file: string, mask: (text: string) => string): string[] {
  try {
    return mask(stripVTControlCharacters(readEnd(file)))
      .split(/[\r\n]+/)
      .map((line) => line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ").trimEnd())
      .filter(Boolean)
      .slice(-LINES)
      .map((line) => (line.length > WIDTH ? `${line.slice(0, WIDTH).toWellFormed()}…` : line));
  } catch {
    return [];
  }
}
