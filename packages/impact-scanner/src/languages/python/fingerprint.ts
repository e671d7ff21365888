import { childOf, type Node, stringOf } from "./syntax.ts";

const LAYOUT = new Set([",", ";", "(", ")", "pass_statement"]);
/** The same thing with and without brackets. */
const ALIKE: Record<string, string> = { expression_list: "tuple", pattern_list: "tuple_pattern" };

function isDocstring({ type, children }: Node): boolean {
  return type === "expression_statement" && stringOf(children[0]) !== undefined;
}

/** What a string holds, whatever its quotes. */
function contentOf({ text, start, children }: Node): string {
  const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|.)/.exec(text) ?? [];
  let [content, from] = ["", opening.length];
  for (const part of children.filter(({ type }) => type === "interpolation")) {
    content += text.slice(from, part.start - start) + fingerprintOf(part);
    from = part.end - start;
  }
  content = (content + text.slice(from, -quote.length)).replaceAll("\r\n", "\n");
  if (/r/i.test(prefix)) return content.replaceAll("\\", "\\\\");
  return content.replace(
    /\\(?:(["'])|[xu][\da-f]{2}|.)/gi,
    (escaped, mark) => mark ?? escaped.replace(/(?<=\\[xu]).+/, (hex) => hex.toLowerCase()),
  );
}

function print(node: Node, omits: (node: Node) => boolean, inType = false): string {
  const { type, text, children } = node;
  if (LAYOUT.has(type) || isDocstring(node)) return "";
  if (type === "string" || type === "concatenated_string") {
    const content = (type === "string" ? [node] : children).map(contentOf).join("");
    return `${/^r?b/i.test(text) ? "b" : ""}${JSON.stringify(content)}`;
  }
  if (children.length === 0)
    return `${/^(integer|float)$/.test(type) ? text.toLowerCase() : text} `;
  const inner = children
    .map((child) => (omits(child) ? "" : print(child, omits, inType || type === "type")))
    .join("");
  const hasComma = children.some((child) => child.type === ",");
  // The grammar gives an annotation in brackets another tree, so there only the tokens count.
  if (inType || type === "parenthesized_expression" || (type === "tuple_pattern" && !hasComma))
    return inner;
  return `${ALIKE[type] ?? type}${type === "subscript" && hasComma ? "," : ""}(${inner})`;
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
