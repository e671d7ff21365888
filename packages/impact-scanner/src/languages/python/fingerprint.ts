import { childOf, type Node, stringOf } from "./syntax.ts";

const LAYOUT = new Set([",", ";", "(", ")", "string_end", "pass_statement"]);
/** The same thing with and without brackets. */
const ALIKE: Record<string, string> = { expression_list: "tuple", pattern_list: "tuple_pattern" };

function isDocstring({ type, children }: Node): boolean {
  return type === "expression_statement" && stringOf(children[0]) !== undefined;
}

function print(node: Node, omits: (node: Node) => boolean): string {
  const { type, text, children } = node;
  if (LAYOUT.has(type) || isDocstring(node)) return "";
  if (type === "string_start") return text.replace(/["'u]/gi, "").toLowerCase();
  if (type === "string_content")
    return JSON.stringify(text.replace(/\\(["'])/g, "$1").replaceAll("\r\n", "\n"));
  if (children.length === 0) return `${text} `;
  const inner = children.map((child) => (omits(child) ? "" : print(child, omits))).join("");
  const isTupleIndex = type === "subscript" && children.length === 5 && children[3]?.type === ",";
  if (isTupleIndex) return `tuple_subscript(${inner})`;
  return type === "parenthesized_expression" ? inner : `${ALIKE[type] ?? type}(${inner})`;
}

/** All that a node says, whatever its comments, docstrings and layout. */
export function fingerprintOf(node: Node): string {
  return print(node, () => false);
}

/** What a definition's users rely on: all but function bodies, values and private methods. */
export function signatureOf(root: Node): string {
  const hidden = new Set<Node | undefined>();
  const hide = (node: Node): void => {
    const definition = childOf(node, "definition") ?? node;
    const isFunction = definition.type === "function_definition";
    const isPrivate = /^_(?!_.*__$)/.test(childOf(definition, "name")?.text ?? "");
    if (isFunction) hidden.add(isPrivate && node !== root ? node : childOf(definition, "body"));
    else if (node.type.endsWith("assignment")) hidden.add(childOf(node, "right"));
    else node.children.forEach(hide);
  };
  hide(root);
  return print(root, (node) => hidden.has(node));
}
