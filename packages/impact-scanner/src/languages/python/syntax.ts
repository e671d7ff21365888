import type { SyntaxNode as Node } from "../grammar.ts";

export { childOf, type SyntaxNode as Node } from "../grammar.ts";

/** What a string literal holds, unless part of it is computed. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type !== "string" || node.children.some(({ type }) => type === "interpolation")) {
    return undefined;
  }
  return node.children.find(({ type }) => type === "string_content")?.text ?? "";
}
