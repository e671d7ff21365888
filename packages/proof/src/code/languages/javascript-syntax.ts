import type { ScriptNode, SyntaxNode } from "@anu/impact-scanner/syntax";
import { createReader, type Node } from "../tree.ts";

/** What a node says that none of its children do. */
const FLAGS = ["operator", "kind", "async", "generator", "static", "prefix"];
const BODIES = new Set(["body", "consequent", "alternate"]);
const TYPE_FIELDS = new Set(["typeAnnotation", "typeArguments", "typeParameters", "returnType"]);

const read = createReader({
  roles: {
    name: ["Identifier", "PrivateIdentifier", "JSXIdentifier", "ThisExpression"],
    string: ["string"],
    number: ["number"],
    constant: ["Literal", "undefined"],
    member: ["MemberExpression"],
    call: ["CallExpression", "NewExpression", "TaggedTemplateExpression"],
    await: ["AwaitExpression"],
    list: ["ArrayExpression"],
    record: ["ObjectExpression"],
    function: ["ArrowFunctionExpression", "FunctionExpression", "FunctionDeclaration"],
    block: ["Program", "BlockStatement"],
    branch: ["IfStatement", "ConditionalExpression", "LogicalExpression"],
    case: ["SwitchCase"],
    loop: ["ForStatement", "ForOfStatement", "ForInStatement", "WhileStatement"],
    try: ["TryStatement"],
    exit: ["ReturnStatement", "ContinueStatement", "BreakStatement"],
    assign: ["AssignmentExpression"],
    declare: [
      "VariableDeclarator",
      "ClassDeclaration",
      "TSInterfaceDeclaration",
      "TSTypeAliasDeclaration",
      "TSEnumDeclaration",
    ],
  },
  groups: ["ExpressionStatement", "ChainExpression"],
  adjust,
});

function adjust(node: Node): Node {
  if (TYPE_FIELDS.has(node.field ?? "")) return { ...node, role: "annotation" };
  const isPromiseCatch = node.type === "CallExpression" && isCatch(node.children[0]);
  if (isPromiseCatch) return { ...node, role: "try" };
  const hasCatch = node.children.some(({ field }) => field === "handler");
  if (node.type === "TryStatement" && !hasCatch) return { ...node, role: "other" };
  if (node.role !== "function" && !node.type.endsWith("Statement")) return node;
  // `() => x` reads as `() => { x }`, and `if (a) x` as `if (a) { x }`.
  const children = node.children.map((child): Node => {
    const isBody = node.role !== "block" && BODIES.has(child.field ?? "");
    if (!isBody || child.role === "block") return child;
    const { field, start, end } = child;
    return { type: "BlockStatement", role: "block", field, start, end, children: [child] };
  });
  return { ...node, children };
}

function isCatch(callee: Node | undefined): boolean {
  return callee?.role === "member" && callee.children.at(-1)?.value === "catch";
}

/** Parses JavaScript or TypeScript. */
export async function parse(file: string, text: string): Promise<Node> {
  const { eachChild, parseScript, stringOf, unwrap } = await import("@anu/impact-scanner/syntax");

  function copy(wrapped: ScriptNode, field: string | null): SyntaxNode {
    const node = unwrap(wrapped);
    const { type, start, end } = node;
    const leaf = (leafType: string, leafText: string): SyntaxNode => {
      return { type: leafType, field, start, end, text: leafText, children: [] };
    };
    const string = stringOf(node);
    if (string !== undefined) return leaf("string", `"${string}"`);
    if (type === "Identifier") return leaf(node.name === "undefined" ? node.name : type, node.name);
    if (type === "TemplateElement") return leaf(type, node.value.raw);
    if (type === "JSXText") return leaf(type, node.value.trim().split(/\s+/).join(" "));
    if (type === "Literal" && typeof node.value === "number") return leaf("number", node.raw ?? "");

    const children: SyntaxNode[] = [];
    const isComputed = "computed" in node && node.computed;
    eachChild(node, (child, own) => {
      if (child.type === "EmptyStatement") return;
      const isIndex = isComputed && (own === "property" || own === "key");
      children.push(copy(child, isIndex ? "index" : own));
    });
    for (const flag of FLAGS) {
      const value: unknown = Reflect.get(node, flag);
      const word = value === true ? flag : value;
      if (typeof word === "string") children.push({ ...leaf("flag", word), field: flag });
    }
    // Without a child, `[ ]` would be a leaf that spells its own layout.
    const isBare = children.length === 0 && /(Expression|Statement|Pattern|Body)$/.test(type);
    return { ...leaf(type, isBare ? type : text.slice(start, end)), children };
  }

  return read(copy(parseScript(file, text).program, null));
}
