import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Prose and generated files mention a name, but neither define nor use it. */
const NOT_SOURCE =
  /(?:^|\/)(?:node_modules|dist|build|coverage|\.worktrees)\/|(?:\.(?:md|markdown|txt|rst|adoc|log|lock|map|snap|svg|min\.js)|-lock\.(?:json|yaml))$/i;
const LARGEST_SOURCE = 4 * 1024 * 1024;

/** Files are searched as bytes, which spares decoding them. */
const asBytes = (word: string): string => Buffer.from(word).toString("latin1");

function wholeWords(words: Iterable<string>): RegExp {
  const choices = [...words].sort((a, b) => b.length - a.length).join("|");
  return new RegExp(`(?<![\\w$])(?:${choices.replaceAll("$", "\\$")})(?![\\w$])`, "g");
}

function readSource(file: string): string {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LARGEST_SOURCE) return "";
  const bytes = readFileSync(file);
  return bytes.subarray(0, 8000).includes(0) ? "" : bytes.toString("latin1");
}

/**
 * Finds the source files that hold each word, in one pass. The search for a word ends once more
 * than `most` files hold it.
 */
export function searchWords(
  root: string,
  files: readonly string[],
  words: readonly string[],
  most: number,
): (word: string) => string[] {
  const holders = new Map(words.map((word) => [asBytes(word), new Set<string>()]));
  const open = new Set(holders.keys());
  let pattern = wholeWords(open);
  for (const file of files) {
    if (open.size === 0) break;
    if (NOT_SOURCE.test(file)) continue;
    for (const word of new Set(readSource(join(root, file)).match(pattern))) {
      if ((holders.get(word)?.add(file).size ?? 0) <= most) continue;
      open.delete(word);
      pattern = wholeWords(open);
    }
  }
  return (word) => [...(holders.get(asBytes(word)) ?? [])];
}
