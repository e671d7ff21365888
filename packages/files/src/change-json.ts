import { readFileSync } from "node:fs";
import {
  applyEdits,
  type Edit,
  findNodeAtLocation,
  modify,
  type Node,
  parseTree,
} from "jsonc-parser";
import { parseJson } from "./json.ts";
import { encodeLike, readText, writeText } from "./text.ts";

const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content });

/** A new last property goes on a line of its own where the one before it has one. */
function append(text: string, object: Node, key: string, value: unknown): Edit[] {
  const property = `${JSON.stringify(key)}: ${JSON.stringify(value, null, 1).replace(/\n */g, " ")}`;
  const last = object.children?.at(-1);
  if (!last) return [insertion(object.offset + 1, object.length > 2 ? property : ` ${property} `)];
  const end = last.offset + last.length;
  const restOfLine = /^[ \t]*(,?)[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(?=(\r?\n))/.exec(
    text.slice(end),
  );
  if (!restOfLine) return [insertion(end, `, ${property}`)];
  const [rest, comma, lineEnd] = restOfLine;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", last.offset) + 1));
  const content = `${comma ? "" : ","}${rest}${lineEnd}${indent}${property}${comma}`;
  return [{ offset: end, length: rest.length, content }];
}

/** jsonc-parser's own insertion reformats the neighbours, and parts them from their comments. */
function editsFor(text: string, path: string[], value: unknown): Edit[] {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const key = path.at(-1);
  if (!tree || key === undefined || value === undefined || findNodeAtLocation(tree, path)) {
    return modify(text, path, value, {});
  }
  const parent = findNodeAtLocation(tree, path.slice(0, -1));
  return parent?.type === "object"
    ? append(text, parent, key, value)
    : editsFor(text, path.slice(0, -1), { [key]: value });
}

/** Sets values in a JSON file by their paths, where `undefined` removes one. All else stays as it is. */
export function changeJson(file: string, changes: [path: string[], value: unknown][]): void {
  let text = readText(file);
  parseJson(text, file);
  for (const [path, value] of changes) text = applyEdits(text, editsFor(text, path, value));
  writeText(file, encodeLike(readFileSync(file), text));
}
