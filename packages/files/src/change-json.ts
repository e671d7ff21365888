import { readFileSync } from "node:fs";
import type { Node } from "jsonc-parser";
import { parseJson } from "./json.ts";
import { addMember, endOf, nodeAt, removeMember, splice } from "./json-edits.ts";
import { encodeLike, readText, writeText } from "./text.ts";

const onOneLine = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, " ");

/** A new last property goes on a line of its own only where the closing brace has one. */
function withProperty(text: string, object: Node, property: string): string {
  const last = object.children?.at(-1);
  if (!last) return addMember(text, object, object.length > 2 ? property : ` ${property} `);
  if (text.slice(endOf(last), endOf(object)).includes("\n"))
    return addMember(text, object, property);
  return splice(text, endOf(last), endOf(last), `, ${property}`);
}

function withValue(text: string, path: string[], value: unknown): string {
  const node = nodeAt(text, ...path);
  if (value === undefined) return node?.parent ? removeMember(text, node.parent) : text;
  if (node) return splice(text, node.offset, endOf(node), onOneLine(value));
  const [above, key = ""] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(text, ...above);
  return parent?.type === "object"
    ? withProperty(text, parent, `${JSON.stringify(key)}: ${onOneLine(value)}`)
    : withValue(text, above, { [key]: value });
}

/** Sets values in a JSON file by their paths, where `undefined` removes one. All else stays as it is. */
export function changeJson(file: string, changes: [path: string[], value: unknown][]): void {
  let text = readText(file);
  parseJson(text, file);
  for (const [path, value] of changes) text = withValue(text, path, value);
  writeText(file, encodeLike(readFileSync(file), text));
}
