import { stripVTControlCharacters } from "node:util";
import { maskSecrets } from "./mask.ts";

/** How much of an output to keep. */
export interface TailLimits {
  /** 15 unless given. */
  lines?: number;
  /** 2,000 unless given. */
  characters?: number;
  /** Longer lines lose their end. */
  width?: number;
}

/** Masked beyond what is kept, so that the cut cannot part a secret from what gives it away. */
const MARGIN = 64 * 1024;

function shorten(line: string, width: number): string {
  return line.length > width ? `${line.slice(0, width)}…` : line;
}

/** The end of a program's output as plain text: no colours, control characters or secrets. */
export function tailOf(output: string, limits: TailLimits = {}): string {
  const { lines = 15, characters = 2000, width = Infinity } = limits;
  let end = output.trimEnd();
  if (end.length > characters + MARGIN) {
    // The first word may be half of a secret, which nothing would recognise.
    end = end.slice(-characters - MARGIN).replace(/^\S{1,4096}/, "…");
  }
  return maskSecrets(stripVTControlCharacters(end))
    .trim()
    .split(/\r+\n?|\n/)
    .slice(-lines)
    .map((line) => line.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}]/gu, " ").trimEnd())
    .map((line) => shorten(line, width))
    .join("\n")
    .slice(-characters)
    .toWellFormed();
}
