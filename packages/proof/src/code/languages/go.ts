import { posix } from "node:path";

import type { Declaration, Language, Links, Locate } from "../language.ts";
import { argumentsOf, boundBy, chainOf } from "../names.ts";
import { childAt, createReader, descendants, type Node, renameField } from "../tree.ts";
import type { Tree } from "../trees.ts";
import { exportAll, findUses } from "./compiled.ts";

const TEST = /^(Test|Example|Fuzz)(?![a-z]|Main$)/;
const OWN_PACKAGE = ".";

function adjust(node: Node): Node {
  // A method's name is not in the package's scope.
  if (node.type === "method_declaration") return renameField(node, "name", "key");
  if (node.type === "composite_literal") return renameField(node, "body", "elements");
  return node;
}

const read = createReader({
  roles: {
    name: ["identifier", "field_identifier", "type_identifier", "package_identifier"],
    string: ["interpreted_string_literal", "raw_string_literal", "rune_literal"],
    number: ["int_literal", "float_literal"],
    constant: ["true", "false", "nil"],
    member: ["selector_expression", "qualified_type", "index_expression"],
    call: ["call_expression"],
    list: ["literal_value"],
    function: ["function_declaration", "method_declaration", "func_literal"],
    block: ["source_file", "block"],
    branch: ["if_statement"],
    case: ["expression_case"],
    loop: ["for_statement"],
    exit: ["return_statement", "continue_statement", "break_statement", "goto_statement"],
    assign: ["assignment_statement"],
    declare: ["short_var_declaration", "range_clause", "var_spec", "const_spec", "type_spec"],
  },
  groups: [
    "expression_statement",
    "parenthesized_expression",
    "argument_list",
    "expression_list",
    "statement_list",
    "literal_element",
  ],
  adjust,
});

function declarationOf(statement: Node): Declaration | undefined {
  const name = childAt(statement, "name", "key")?.value ?? "";
  const body = childAt(statement, "body");
  const isTest = statement.role === "function" && TEST.test(name);
  return isTest && body ? { kind: "test", title: [name], body } : undefined;
}

function subtestOf(call: Node): Declaration | undefined {
  const [name, run] = argumentsOf(call);
  const body = childAt(run, "body");
  if (chainOf(call).at(-1) !== "Run" || name?.role !== "string" || !body) return undefined;
  return { kind: "test", title: [name.value?.replaceAll(" ", "_") ?? ""], body };
}

/** `A/b/c` is a row of the table in `A/b` or `A`, unless a subtest is written out for it. */
function spellings(reported: string): string[] {
  const names = reported.split("/");
  return names.map((_, index) => names.slice(0, names.length - index).join("/"));
}

async function link(_file: string, _text: string, root: Node): Promise<Links> {
  const topLevel = descendants(root, ({ role }) => role !== "function");
  const imports: Links["imports"] = [];
  const stars = [OWN_PACKAGE];
  for (const node of topLevel.filter(({ type }) => type === "import_spec")) {
    const specifier = childAt(node, "path")?.value ?? "";
    const alias = childAt(node, "name");
    const local = alias?.value ?? posix.basename(specifier.replace(/\/v\d+$/, ""));
    if (alias?.type === "dot") stars.push(specifier);
    else imports.push({ local, specifier, path: [], offset: node.start });
  }
  const names = topLevel.flatMap((node) =>
    node.role === "function" ? (childAt(node, "name")?.value ?? []) : boundBy(node),
  );
  return { imports, exports: exportAll(names), stars, uses: () => findUses(root) };
}

async function locator(tree: Tree): Promise<Locate> {
  const files = await tree.files();
  const sources = [...files].filter((file) => file.endsWith(".go"));
  const manifests = [...files].filter((file) => posix.basename(file) === "go.mod");

  function foldersOf(specifier: string): string[] {
    return manifests.flatMap((manifest) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(tree.read(manifest) ?? "")?.[1];
      if (!name || !`${specifier}/`.startsWith(`${name}/`)) return [];
      return posix.join(posix.dirname(manifest), specifier.slice(name.length));
    });
  }

  return (from, specifier, name) => {
    const folders = specifier === OWN_PACKAGE ? [posix.dirname(from)] : foldersOf(specifier);
    const inPackage = sources.filter((file) => folders.includes(posix.dirname(file)));
    return inPackage.filter((file) => tree.read(file)?.includes(name));
  };
}

/** Go, with its `testing` package and testify. */
export const go: Language = {
  files: /\.go$/,
  async parse(_file, text) {
    const { loadGrammar } = await import("@anu/impact-scanner/syntax");
    return read((await loadGrammar("go")).parse(text));
  },
  link,
  locator,

  declarationOf,
  subtestOf,
  spellings,
  separators: ["/"],
  isImport: ({ type }) => type === "import_declaration",
  memberTypes: ["method_declaration", "field_declaration"],

  assertions: /^(assert|require|Expect)|^\w+\.(Assert|Require)\b/,
  failures: /^(t|tb|b|f)\.(Error|Fatal|Fail)|^panic$/,
  exits: /^\w+\.Skip|^os\.Exit$|^runtime\.Goexit$/,
  looseWords: /^(==|[<>]=?|&&|Abs|Round)$|^Not|InDelta|InEpsilon|Contains|Greater|Less/,
  marks: /^$/,
  mocks: /\.(Patch|ApplyFunc|ApplyMethod)$/,
  leaks: /^os\.(Exit|Setenv|Unsetenv|Chdir)$|^flag\.Set$|\.(Patch|ApplyFunc)$/,
  specialNames: /^(TestMain|init|_|min|max|len|cap|copy|append|clear|new|make|true|false|nil)$/,
  directives: /^\/\/\s?(go:|\+build).*|\/\/\s*(Unordered o|O)utput:.*(\n\s*\/\/.*)*/gm,
  sharesNames: (file, other) =>
    other.endsWith("_test.go") && posix.dirname(other) === posix.dirname(file),

  suppressions: [/\/\/\s*nolint\b/g, /\/\/lint:(file-)?ignore\b/g, /#nosec\b/g],
  testDetections: [
    /\btesting\.Testing\(\)/g,
    /\bflag\.Lookup\("test\./g,
    /\bos\.Args\b.{0,30}"(\.test"|-test\.)/g,
  ],
};
