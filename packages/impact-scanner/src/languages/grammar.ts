import { createRequire } from "node:module";
import { Language, type Node, Parser, type Tree, type TreeCursor } from "web-tree-sitter";
import { once, type Span } from "../facts.ts";
import { ParseError } from "../language.ts";

/** The languages that have a tree-sitter grammar. */
export type GrammarName = "go" | "python" | "rust";

/** A node of a syntax tree, copied out of the parser's memory. Comments are left out. */
export interface SyntaxNode extends Span {
  type: string;
  /** The name under which its parent holds it. */
  field: string | null;
  text: string;
  children: SyntaxNode[];
}

/** A language's parser. Each method throws a `ParseError` at invalid code. */
export interface Grammar {
  /** Parses a whole file, or one of its top-level statements. */
  parse(text: string, statement?: Span): SyntaxNode;
  /** Checks a whole file, and finds its top-level statements. */
  split(text: string): Span[];
  comments(text: string): Span[];
}

const COMMENTS = ["comment", "line_comment", "block_comment"];
const LEFT_OUT = new Set([...COMMENTS, "line_continuation"]);
const LEAVES = new Set(["identifier", "integer", "string_content"]);
const PUNCTUATION = new Set("()[]{},.:=");

/** The child that a node holds under a name. */
export function childOf(node: SyntaxNode | undefined, field: string): SyntaxNode | undefined {
  return node?.children.find((child) => child.field === field);
}

function copy(cursor: TreeCursor, source: string, base: number): SyntaxNode {
  const { nodeType: type, currentFieldName: field } = cursor;
  const start = base + cursor.startIndex;
  // Each question to the cursor is slow, and punctuation needs no more of them.
  if (PUNCTUATION.has(type))
    return { type, field, start, end: start + 1, text: type, children: [] };
  const end = base + cursor.endIndex;
  const children: SyntaxNode[] = [];
  if (!LEAVES.has(type) && cursor.gotoFirstChild()) {
    do {
      const child = copy(cursor, source, base);
      if (!LEFT_OUT.has(child.type)) children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return { type, field, start, end, text: source.slice(start, end), children };
}

function firstError(node: Node): Node {
  const child = node.isError ? undefined : node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

function spanOf({ startIndex, endIndex }: Node): Span {
  return { start: startIndex, end: endIndex };
}

const startRuntime = once(() => Parser.init());

async function readGrammar(name: GrammarName): Promise<Grammar> {
  await startRuntime();
  // An app maps this name to its own copy, since each grammar's package has an install script.
  const file = createRequire(import.meta.url).resolve(`#grammars/${name}`);
  const parser = new Parser().setLanguage(await Language.load(file));

  function withTree<T>(text: string, read: (tree: Tree) => T, part?: Span): T {
    const start = part?.start ?? 0;
    const tree = parser.parse(text.slice(start, part?.end));
    if (!tree) throw new TypeError(`the ${name} grammar is not loaded`);
    try {
      if (!tree.rootNode.hasError) return read(tree);
      throw new ParseError(text, start + firstError(tree.rootNode).startIndex, "invalid syntax");
    } finally {
      tree.delete();
    }
  }

  function parse(text: string, statement?: Span): SyntaxNode {
    const copyTree = (tree: Tree): SyntaxNode => {
      const cursor = tree.walk();
      const root = copy(cursor, text, statement?.start ?? 0);
      cursor.delete();
      return root;
    };
    return withTree(text, copyTree, statement);
  }

  return {
    parse,
    split: (text) =>
      withTree(text, ({ rootNode }) =>
        rootNode.namedChildren.filter(({ type }) => !COMMENTS.includes(type)).map(spanOf),
      ),
    comments: (text) =>
      withTree(text, ({ rootNode }) => rootNode.descendantsOfType(COMMENTS).map(spanOf)),
  };
}

const loaded = new Map<GrammarName, Promise<Grammar>>();

/** Loads a language's grammar, once. */
export function loadGrammar(name: GrammarName): Promise<Grammar> {
  const grammar = loaded.get(name) ?? readGrammar(name);
  loaded.set(name, grammar);
  return grammar;
}
