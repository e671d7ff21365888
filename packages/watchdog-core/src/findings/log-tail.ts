import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { tailOf } from "@anu/workspace";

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
export function logTail(file: string): string[] {
  try {
    const tail = tailOf(readEnd(file), { lines: Infinity, characters: BYTES, width: WIDTH });
    return tail.split("\n").filter(Boolean).slice(-LINES);
  } catch {
    return [];
  }
}
