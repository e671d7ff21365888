import { createRequire } from "node:module";
import {
  Language,
  type Node as NativeNode,
  Parser,
  type Tree,
  type TreeCursor,
} from "web-tree-sitter";
import type { Span } from "../../facts.ts";
import { ParseError } from "../../language.ts";

/** A node of the syntax tree, copied out of the parser's memory. Comments are left out. */
export interface Node extends Span {
  type: string;
  /** The name under which its parent holds it. */
  field: string | null;
  text: string;
  children: Node[];
}

/** Python's grammar. It throws a `ParseError` at invalid code. */
export interface Grammar {
  /** Checks a whole file, and finds its top-level statements. */
  split(text: string): Span[];
  parse(text: string, statement: Span): Node;
}

/** The child that a node holds under a name. */
export function childOf(node: Node | undefined, field: string): Node | undefined {
  return node?.children.find((child) => child.field === field);
}

/** What a string literal holds, unless part of it is computed. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type !== "string" || node.children.some(({ type }) => type === "interpolation")) {
    return undefined;
  }
  return node.children.find(({ type }) => type === "string_content")?.text ?? "";
}

function copy(cursor: TreeCursor, source: string, base: number): Node {
  const { nodeType: type, currentFieldName: field } = cursor;
  const [start, end] = [base + cursor.startIndex, base + cursor.endIndex];
  const children: Node[] = [];
  if (type !== "identifier" && type !== "string_content" && cursor.gotoFirstChild()) {
    do {
      const child = copy(cursor, source, base);
      if (child.type !== "comment" && child.type !== "line_continuation") children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return { type, field, start, end, text: source.slice(start, end), children };
}

function firstError(node: NativeNode): NativeNode {
  const child = node.isError ? undefined : node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

/** Loads the grammar. */
export async function loadGrammar(): Promise<Grammar> {
  await Parser.init();
  // An app maps this name to its own copy, since the grammar's package has an install script.
  const grammar = createRequire(import.meta.url).resolve("#python-grammar");
  const parser = new Parser().setLanguage(await Language.load(grammar));

  function withTree<T>(text: string, { start, end }: Span, read: (tree: Tree) => T): T {
    const tree = parser.parse(text.slice(start, end));
    if (!tree) throw new TypeError("the Python grammar is not loaded");
    try {
      if (!tree.rootNode.hasError) return read(tree);
      throw new ParseError(text, start + firstError(tree.rootNode).startIndex, "invalid syntax");
    } finally {
      tree.delete();
    }
  }

  return {
    split: (text) =>
      withTree(text, { start: 0, end: text.length }, ({ rootNode }) =>
        rootNode.namedChildren
          .filter(({ type }) => type !== "comment")
          .map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex })),
      ),
    parse: (text, statement) =>
      withTree(text, statement, (tree) => {
        const cursor = tree.walk();
        const node = copy(cursor, text, statement.start);
        cursor.delete();
        return node;
      }),
  };
}
