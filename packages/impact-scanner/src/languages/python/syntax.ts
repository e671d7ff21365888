import { createRequire } from "node:module";
import {
  Language,
  type Node as NativeNode,
  Parser,
  type Tree,
  type TreeCursor,
} from "web-tree-sitter";
import type { ParseFailure } from "../../language.ts";

/** A node of the syntax tree, copied out of the parser's memory. Comments are left out. */
export interface Node {
  type: string;
  /** The name under which its parent holds it. */
  field: string | null;
  start: number;
  end: number;
  text: string;
  children: Node[];
}

/** Where a top-level statement is, and how to parse it. */
export interface Piece {
  start: number;
  end: number;
  parse(): Node;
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
  const { nodeType: type, currentFieldName: field, startIndex, endIndex } = cursor;
  const children: Node[] = [];
  if (type !== "identifier" && type !== "string_content" && cursor.gotoFirstChild()) {
    do {
      const child = copy(cursor, source, base);
      if (child.type !== "comment" && child.type !== "line_continuation") children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  const text = source.slice(startIndex, endIndex);
  return { type, field, start: base + startIndex, end: base + endIndex, text, children };
}

function firstError(node: NativeNode): NativeNode {
  const child = node.isError ? undefined : node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

/** Loads the grammar, and gives a function that checks a file and finds its top-level statements. */
export async function loadSplitter(): Promise<(text: string) => Piece[] | ParseFailure> {
  await Parser.init();
  // An app maps this name to its own copy, since the grammar's package has an install script.
  const grammar = createRequire(import.meta.url).resolve("#python-grammar");
  const parser = new Parser().setLanguage(await Language.load(grammar));

  function withTree<T>(text: string, read: (tree: Tree) => T): T {
    const tree = parser.parse(text);
    if (!tree) throw new TypeError("the Python grammar is not loaded");
    try {
      return read(tree);
    } finally {
      tree.delete();
    }
  }

  function parse(source: string, base: number): Node {
    return withTree(source, (tree) => {
      const cursor = tree.walk();
      const node = copy(cursor, source, base);
      cursor.delete();
      return node;
    });
  }

  return (text) =>
    withTree(text, ({ rootNode }) => {
      if (rootNode.hasError)
        return { offset: firstError(rootNode).startIndex, cause: "invalid syntax" };
      return rootNode.namedChildren
        .filter(({ type }) => type !== "comment")
        .map(({ startIndex: start, endIndex: end }) => ({
          start,
          end,
          parse: () => parse(text.slice(start, end), start),
        }));
    });
}
