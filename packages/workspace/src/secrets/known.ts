import { neededLookOfVariable } from "./names.ts";
import { findShapes } from "./shapes.ts";
import { LOOK, lookOf, type Span } from "./values.ts";

/** Hiding a shorter value wherever it stands would take ordinary text with it. */
const SHORTEST_VALUE = 6;
const SHORTEST_WORD = 8;

/** The passwords of development set-ups, which are also words of ordinary output. */
const STOCK_VALUES =
  "password postgres postgresql changeme localhost development production anonymous keychain rabbitmq";

/** Secrets that this process has read from files. Like the environment, they hold for all of it. */
const remembered = new Set<string>();

/** Makes `maskSecrets` hide this value from now on. */
export function rememberSecret(value: string | undefined): void {
  if (!value || value.length < SHORTEST_VALUE) return;
  remembered.add(value);
  // A server that quotes a webhook's address leaves out the host.
  const path = /^https?:\/\/[^/]+\/(.{8,})/.exec(value)?.[1];
  if (path) remembered.add(path);
}

function isOrdinary(value: string, env: NodeJS.ProcessEnv): boolean {
  const shortest = lookOf(value) === LOOK.word ? SHORTEST_WORD : SHORTEST_VALUE;
  if (value.length < shortest || STOCK_VALUES.split(" ").includes(value.toLowerCase())) return true;
  return [env.USER, env.LOGNAME, env.USERNAME].includes(value);
}

function secretsInVariable(name: string, value: string): string[] {
  if (value.includes("://")) {
    const parts = findShapes(value).map(([start, end]) => value.slice(start, end));
    if (parts.length > 0 || !/WEBHOOK|SECRET/.test(name)) return parts;
    return lookOf(value) === LOOK.random ? [value] : [];
  }
  const needs = neededLookOfVariable(name);
  if (!needs || lookOf(value.replace(/\s/g, "")) < needs) return [];
  // Lines are often printed one by one, each behind a prefix.
  const lines = value.split(/\r?\n/).filter((line) => lookOf(line) === LOOK.random);
  return [value, ...lines];
}

/** A value as programs print it: plain, in JSON, in an address and in base64. */
function spellingsOf(value: string): string[] {
  const base64 = Buffer.from(value).toString("base64").replaceAll("=", "");
  return [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
    base64,
  ];
}

/** The secret values in the environment, and those that were remembered. */
export function knownSecrets(): string[] {
  const { env } = process;
  const values = Object.entries(env)
    .flatMap(([name, value = ""]) => secretsInVariable(name, value.trim()))
    .filter((value) => !isOrdinary(value, env));
  return [...new Set([...values, ...remembered].flatMap(spellingsOf))];
}

const SHORTEST_PIECE = 6;
const LONGEST_PIECE = 200;

/** The length of the longest piece that `fits`, or 0 if that is too short to give a secret away. */
function longestPiece(limit: number, fits: (length: number) => boolean): number {
  for (let length = Math.min(limit, LONGEST_PIECE); length >= SHORTEST_PIECE; length--) {
    if (fits(length)) return length;
  }
  return 0;
}

/** What is left of a known secret that a test runner has shortened, as in `'abc123...xyz789'`. */
export function findShortened(text: string, known: readonly string[]): Span[] {
  const spans: Span[] = [];
  const generated = known.filter((value) => /^[\w+/=.-]+$/.test(value));
  if (generated.length === 0) return spans;
  for (const { 0: dots, index } of text.matchAll(/\.{3}|…/g)) {
    const end = index + dots.length;
    // Most dots have no word beside them, and a test runner may print millions.
    const hasHead = /\w/.test(text.charAt(index - 1));
    const hasTail = /\w/.test(text.charAt(end));
    for (const value of hasHead ? generated : []) {
      const head = longestPiece(value.length, (length) =>
        text.endsWith(value.slice(0, length), index),
      );
      if (head > 0) spans.push([index - head, index]);
    }
    for (const value of hasTail ? generated : []) {
      const tail = longestPiece(value.length, (length) =>
        text.startsWith(value.slice(-length), end),
      );
      if (tail > 0) spans.push([end, end + tail]);
    }
  }
  return spans;
}
