import type { Class, JSXChild, Node, TSInterfaceDeclaration } from "oxc-parser";
import type { Members } from "../../facts.ts";
import { nameOf, stringOf, unwrap } from "./syntax.ts";

const LAYOUT = new Set(["start", "end", "raw", "shorthand"]);

/** JSX children as they render: line breaks, comments and `{" "}` are only layout. */
function renderedChildren(children: JSXChild[]): unknown[] {
  const rendered: unknown[] = [""];
  for (const child of children) {
    const inner = child.type === "JSXExpressionContainer" ? child.expression : child;
    if (inner.type === "JSXEmptyExpression") continue;
    const text =
      inner.type === "JSXText"
        ? inner.value.replace(/^\s*\n\s*|\s*\n\s*$/g, "").replace(/\s*\n\s*/g, " ")
        : stringOf(inner);
    if (text === undefined) rendered.push(inner, "");
    else rendered.push(`${rendered.pop()}${text}`);
  }
  return rendered;
}

/** Gives the value of a field with all that a formatter may alter taken out. */
function plain(node: Node, field: string, value: unknown): unknown {
  if (LAYOUT.has(field) || (value === null && field !== "value")) return undefined;
  if (typeof value === "bigint") return `${value}n`;
  if (field === "key" && "key" in node)
    return nameOf(node.key, "computed" in node && node.computed) ?? value;
  if (field === "children" && "children" in node) return renderedChildren(node.children);
  if (!Array.isArray(value)) return value;
  return value.length > 0 ? value.filter((item) => item?.type !== "EmptyStatement") : undefined;
}

function print(root: unknown, omits?: (node: Node, field: string) => boolean): string {
  return (
    JSON.stringify(root, function (this: Node, field, value) {
      return omits?.(this, field) ? undefined : plain(this, field, value);
    }) ?? ""
  );
}

/** A declaration less its own name, which for a default export nobody else sees. */
function unnamed(node: Node): Node | object {
  return "id" in node && node.id?.type === "Identifier"
    ? { ...node, id: node.id.typeAnnotation }
    : node;
}

/** All that a node says, whatever its comments and layout. */
export function fingerprintOf(node: Node): string {
  return node.type === "EmptyStatement" ? "" : print(unnamed(node));
}

function isPrivate(member: Node): boolean {
  if (member.type === "StaticBlock") return true;
  if ("key" in member && member.key.type === "PrivateIdentifier") return true;
  return "accessibility" in member && member.accessibility === "private";
}

/** What can be told of a value's type without a type checker. */
function shapeOf(wrapped: Node | null | undefined): unknown {
  if (!wrapped) return undefined;
  const node = unwrap(wrapped);
  switch (node.type) {
    case "VariableDeclarator":
      return ("typeAnnotation" in node.id && node.id.typeAnnotation) || shapeOf(node.init);
    case "ClassDeclaration":
    case "ClassExpression":
      return {
        ...unnamed(node),
        body: node.body.body.filter((each) => !isPrivate(each)).map(shapeOf),
      };
    case "PropertyDefinition":
    case "MethodDefinition":
    case "Property":
      return { ...node, value: shapeOf(node.value) };
    case "ObjectExpression":
      return node.properties.map(shapeOf);
    case "CallExpression":
    case "NewExpression":
      return [
        shapeOf(node.callee),
        node.typeArguments,
        ...node.arguments.flatMap((each) => shapeOf(each) ?? []),
      ];
    case "ArrowFunctionExpression":
    case "FunctionDeclaration":
    case "FunctionExpression":
      return [node.async, node.generator, node.typeParameters, node.params, node.returnType];
    default:
      return node.type.startsWith("TS") ? unnamed(node) : undefined;
  }
}

/** What a definition's users rely on: all but function bodies, values and private members. */
export function signatureOf(node: Node): string {
  return print(shapeOf(node), (owner, field) => field === "body" && "params" in owner);
}

/** Takes a class or an interface apart. Members with no plain name go under `""`. */
export function membersOf(node: Class | TSInterfaceDeclaration): Members {
  const byName = new Map<string, string>();
  const demanded: string[] = [];
  for (const member of node.body.body) {
    const own = "key" in member ? (nameOf(member.key, member.computed) ?? "") : "";
    byName.set(own, (byName.get(own) ?? "") + print(member));
    if (member.type.startsWith("TS") && !("optional" in member && member.optional))
      demanded.push(own);
  }
  return { frame: print({ ...node, body: undefined }), demanded, byName };
}
