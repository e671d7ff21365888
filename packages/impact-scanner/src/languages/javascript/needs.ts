import escapeStringRegexp from "escape-string-regexp";
import type { Node } from "oxc-parser";
import { descendantsOf } from "./syntax.ts";

const EQUALITY = ["==", "===", "!=", "!=="];

/** The parts of a node that it tolerates being `undefined`. */
function testedBy(node: Node): (Node | null)[] {
  switch (node.type) {
    case "IfStatement":
    case "ConditionalExpression":
      return [node.test];
    case "LogicalExpression":
      return [node.left, node.right];
    case "BinaryExpression":
      return EQUALITY.includes(node.operator) ? [node.left, node.right] : [];
    case "AssignmentExpression":
      return [node.left];
    case "UnaryExpression":
      return node.operator === "!" || node.operator === "typeof" ? [node.argument] : [];
    case "MemberExpression":
      return node.optional ? [node.object] : [];
    case "CallExpression":
      return node.optional ? [node.callee] : [];
    case "ObjectExpression":
      return node.properties.map((part) => (part.type === "SpreadElement" ? part.argument : null));
    default:
      return [];
  }
}

/**
 * How much a function needs a parameter that has no type to say so. It can do without one that it
 * tests, or that a doc comment in the file's `text` puts in brackets.
 */
export function needOf(name: string, owner: Node, text: string): "needed" | "optional" | "unused" {
  const body = "body" in owner && !Array.isArray(owner.body) ? owner.body : undefined;
  const nodes = body ? descendantsOf(body) : [];
  const isMention = (node: Node | null): boolean =>
    node?.type === "Identifier" && node.name === name;
  if (!nodes.some(isMention)) return "unused";
  if (nodes.flatMap(testedBy).some(isMention)) return "optional";
  const inBrackets = new RegExp(`@param .*\\[${escapeStringRegexp(name)}[\\]=]`);
  return inBrackets.test(text) ? "optional" : "needed";
}
