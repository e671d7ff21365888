import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";

type Table = Record<string, unknown>;

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses TOML so that writing it again keeps integers and floats apart. */
export function parseToml(text: string): Table {
  return parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: true });
}

/** Like `parseToml`, but text that does not parse is empty. The tool that owns it will say why. */
export function parseTomlLoosely(text: string): Table {
  try {
    return parseToml(text);
  } catch {
    return {};
  }
}

/** The value at a path such as `tool.pytest`. */
export function valueAt(table: unknown, path: string): unknown {
  let value = table;
  for (const key of path.split(".")) value = isTable(value) ? value[key] : undefined;
  return value;
}

/** The entries of a table. Any other value has none. */
export function entriesOf(value: unknown): [string, unknown][] {
  return isTable(value) ? Object.entries(value) : [];
}

/** A string, or the strings in a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

function setAt(table: Table, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length === 0) {
    table[key] = value;
    return;
  }
  const child = table[key];
  const inner = isTable(child) ? child : {};
  table[key] = inner;
  setAt(inner, rest, value);
}

/** The new text with the old values at these paths: `newText` itself if they are the same. */
export function withOldValues(oldText: string, newText: string, paths: string[]): string {
  const before = parseToml(oldText);
  const after = parseToml(newText);
  const changed = paths.filter(
    (path) => !isDeepStrictEqual(valueAt(before, path), valueAt(after, path)),
  );
  if (changed.length === 0) return newText;
  for (const path of changed) setAt(after, path.split("."), valueAt(before, path));
  return stringify(after, { numbersAsFloat: true });
}
