import type { SyntaxNode as Node } from "../grammar.ts";

export { childOf, type SyntaxNode as Node } from "../grammar.ts";

/** What a string literal holds, unless part of it is computed. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type !== "string" || node.children.some(({ type }) => type === "interpolation")) {
    return undefined;
  }
  return node.children.find(({ type }) => type === "string_content")?.text ?? "";
}

/** The items of a list in brackets. */
export function partsOf(list: Node | undefined): Node[] {
  return list?.children.slice(1, -1).filter(({ type }) => type !== ",") ?? [];
}

/** A node and all those below it. */
export function descendantsOf(root: Node): Node[] {
  const nodes = [root];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}
