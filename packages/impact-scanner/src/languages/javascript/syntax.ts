import { type Node, type ParserOptions, parseSync, visitorKeys } from "oxc-parser";
import type { Span } from "../../facts.ts";
import { ParseError } from "../../language.ts";

declare module "oxc-parser" {
  interface ParserOptions {
    /** Leaves the tree in native memory until it is read. The version is pinned for this. */
    experimentalLazy?: boolean;
  }
  interface ParseResult {
    dispose(): void;
  }
}

/** The dialect that a text is in. */
export type Dialect = NonNullable<ParserOptions["lang"]>;

/** Where a top-level statement is, and how to parse it. */
export interface Piece extends Span {
  type: string;
  parse(): Node;
}

function splitAs(text: string, options: ParserOptions): Piece[] | ParseError {
  const result = parseSync("", text, { ...options, experimentalLazy: true });
  try {
    const [error] = result.errors;
    if (error) return new ParseError(text, error.labels[0]?.start ?? 0, error.message);
    const eager = { ...options, rawTransfer: true, preserveParens: false };
    let previousEnd = 0;
    return Array.from(result.program.body, ({ type, start: own, end }) => {
      // Decorators in front of `export` are outside the statement's span.
      const mayBeClass = type.startsWith("Export") && text.slice(own, own + 80).includes("class");
      const gap = mayBeClass ? text.slice(previousEnd, own) : "";
      const start = /(^|\*\/)[ \t]*@/m.test(gap) ? previousEnd : own;
      previousEnd = end;
      const parse = (): Node => {
        const { program } = parseSync("", text.slice(start, end), eager);
        return program.body.at(-1) ?? program;
      };
      return { type, start, end, parse };
    });
  } finally {
    result.dispose();
  }
}

/** The native parser crashes the process at about 5,000 levels of brackets. */
const DEEPEST = 2000;

/** Only generated code nests that deeply, and it does so on one line. */
function refuseDeepNesting(text: string): void {
  for (let offset = 0, end = 0; offset < text.length; offset = end + 1) {
    end = text.indexOf("\n", offset);
    if (end < 0) end = text.length;
    if (end - offset <= DEEPEST) continue;
    let depth = 0;
    for (const letter of text.slice(offset, end)) {
      if ("[({".includes(letter)) depth++;
      else if ("])}".includes(letter)) depth--;
      if (depth > DEEPEST) {
        throw new ParseError(text, offset, `nested more than ${DEEPEST} levels deep`);
      }
    }
  }
}

/** Checks a whole script and finds its top-level statements, at a tenth of the cost of its tree. */
export function split(text: string, lang: Dialect): Piece[] {
  refuseDeepNesting(text);
  const asModule = splitAs(text, { lang, sourceType: "module" });
  if (Array.isArray(asModule)) return asModule;
  const asScript = splitAs(text, { lang, sourceType: "commonjs" });
  if (Array.isArray(asScript)) return asScript;
  throw asModule;
}

/** Calls `visit` with each node directly below `node`, and the field that holds it. */
export function eachChild(node: Node, visit: (child: Node, field: string) => void): void {
  for (const field of visitorKeys[node.type] ?? []) {
    const value: Node | (Node | null)[] | null | undefined = Reflect.get(node, field);
    if (!Array.isArray(value)) {
      if (value) visit(value, field);
    } else for (const child of value) if (child) visit(child, field);
  }
}

/** The text of a string that has no part computed. */
export function stringOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "Literal" && typeof node.value === "string") return node.value;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The name that a key or a member spells, unless it is computed at run time. */
export function nameOf(key: Node, computed = false): string | undefined {
  return !computed && "name" in key && typeof key.name === "string" ? key.name : stringOf(key);
}

/** An expression less the type assertions around it. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case "ChainExpression":
    case "TSAsExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return unwrap(node.expression);
    default:
      return node;
  }
}
