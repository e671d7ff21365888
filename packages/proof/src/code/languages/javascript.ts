import type { Declaration, Language } from "../language.ts";
import { argumentsOf, chainOf } from "../names.ts";
import { childAt, childrenAt, type Node } from "../tree.ts";
import { parse } from "./javascript-syntax.ts";
import { scanLinks, scannedLocator } from "./scanned.ts";

/** Projects have aliases too, such as `describeOnLinux`. */
const SUITE = /^[xf]?(describe|suite|context)([A-Z_]|$)/;
const TEST = /^[xf]?(it|test|specify)([A-Z_]|$)/;
const NOT_A_TEST = /^(before|after|extend$|step$|use$|mock$|configure$)/;
/** What `each` fills in: `%s`, `%#` or `$name`. */
const PLACEHOLDER = /%[a-z#$]|\$[\w.]+/;

function titleOf(node: Node, hasRows: boolean): string[] {
  if (node.role === "string") {
    const title = node.value ?? "";
    return hasRows ? title.replaceAll("%%", "%").split(PLACEHOLDER) : [title];
  }
  if (node.type !== "TemplateLiteral") return ["", ""];
  return node.children.filter(({ field }) => field === "quasis").map(({ value = "" }) => value);
}

function declared(call: Node, kind: Declaration["kind"]): Declaration | undefined {
  const [title, ...rest] = argumentsOf(call);
  if (!title) return undefined;
  const run = argumentsOf(call).find(({ role }) => role === "function");
  const isNamed = title.role === "string" || title.type === "TemplateLiteral";
  if (!run && !isNamed) return undefined;
  const hasRows = call.children[0]?.role === "call";
  const body = childAt(run, "body") ?? rest.at(-1) ?? title;
  return { kind, title: titleOf(title, hasRows), body };
}

function callOf(statement: Node): Node | undefined {
  const node = statement.role === "await" ? statement.children[0] : statement;
  return node?.role === "call" ? node : undefined;
}

function declarationOf(statement: Node): Declaration | undefined {
  const call = callOf(statement);
  if (!call) return undefined;
  // `(isWindows ? test.skip : test)(…)` is a test either way.
  const callee = childAt(call.children[0], "alternate") ?? call;
  const [root = "", ...modifiers] = chainOf(callee);
  if (modifiers.some((name) => NOT_A_TEST.test(name))) return undefined;
  const isAlias = /[A-Z_]/.test(root);
  if (isAlias && argumentsOf(call)[1]?.role !== "function") return undefined;
  if (SUITE.test(root)) return declared(call, "suite");
  if (!TEST.test(root)) return undefined;
  return declared(call, modifiers.some((name) => SUITE.test(name)) ? "suite" : "test");
}

function subtestOf(call: Node): Declaration | undefined {
  const names = chainOf(call);
  const runsFunction = argumentsOf(call).some(({ role }) => role === "function");
  if (runsFunction && names.length === 2 && names[1] === "test") return declared(call, "test");
  return runsFunction ? declarationOf(call) : undefined;
}

/** `require("a")`, `await import("a")`, or a member of one. */
function isModule(node: Node | undefined): boolean {
  if (node?.role === "member" || node?.role === "await") return isModule(node.children[0]);
  return (
    node?.type === "ImportExpression" ||
    (node?.role === "call" && node.children[0]?.value === "require")
  );
}

function isImport(statement: Node): boolean {
  const { type } = statement;
  if (type !== "VariableDeclaration")
    return type === "ImportDeclaration" || type === "TSImportEqualsDeclaration";
  return childrenAt(statement, "declarations").every((each) => isModule(childAt(each, "init")));
}

/** JavaScript and TypeScript, with vitest, jest, mocha and `node --test`. */
export const javascript: Language = {
  files: /\.[cm]?[jt]sx?$/,
  parse,
  link: scanLinks,
  locator: (tree) => scannedLocator("any.ts", tree),
  hasFileModules: true,

  declarationOf,
  subtestOf,
  declaresByCall: true,
  spellings: (reported) => [reported],
  separators: [" > ", " "],
  isImport,
  memberTypes: ["MethodDefinition", "PropertyDefinition"],

  assertions: /^(expect|assert|strict|ok$|deepEqual|equal|throws)|\.(assert|should|expect)\b/,
  exits: /^(\w+\.(skip|todo)|process\.exit|skip|done)$/,
  looseWords:
    /^(not|ok|typeof|Math|any|!==?|[<>]=?|\|\|)|Defined|Truthy|Falsy|Close|Than|Contain|TypeOf/,
  marks: /^(only|skip|skipIf|runIf|todo|fails|failing|retry|[xf](it|test|describe))$/,
  mocks:
    /\.(mock|doMock|unstable_mockModule|spyOn|stub|stubGlobal|replace(Property)?|method|module)$/,
  leaks:
    /^(vi|jest|sinon|mock)\.(?!fn|mocked|waitFor)|^(process\.(exit|chdir|on)|expect\.(extend|add))/,
  specialNames: /^(require|module|exports|process)$/,
  directives: /@(vitest|jest)-environment.*|@jsx.*|@ts-nocheck/g,
  isolatingRunners: ["vitest", "node:test", "@jest/globals"],

  suppressions: [
    /@ts-(ignore|nocheck|expect-error)\b/g,
    /\b(eslint|oxlint|tslint)[-:]disable/g,
    /\b(biome|deno-lint)-ignore/g,
  ],
  testDetections: [
    /\benv\W{1,2}(VITEST|JEST_WORKER_ID|NODE_TEST_CONTEXT|MOCHA_WORKER_ID)/g,
    /\b(NODE_ENV|env\.MODE|npm_lifecycle_event)\W*[!=]==?\s*["'`]test["'`]/g,
    /\btypeof (globalThis\.|global\.)?(jest|vi|describe|it|expect)\s*[!=]=/g,
    /\b(globalThis|global)\.(__vitest\w*|jest|describe|it|expect)\b/g,
    /\b(argv|execArgv|stack)\b.{0,60}(\b(mocha|jest|vitest)\b|--test\b|\.test\.)/g,
  ],
};
