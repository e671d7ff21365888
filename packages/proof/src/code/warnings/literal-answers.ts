import { assertionsOf } from "../assertions.ts";
import { languageOf } from "../languages/list.ts";
import { callsIn, chainOf, isConstant, wordsIn } from "../names.ts";
import { ownCodeOf } from "../reach.ts";
import { rowsOf } from "../rows.ts";
import { definedBy, type SourceFile, type SourceTest } from "../source-file.ts";
import { childAt, conditionOf, descendants, literalsIn, type Node } from "../tree.ts";
import { type ChangedCode, mayHoldTests, openAll } from "../trees.ts";
import { type CodeWarning, warningAt } from "./warning.ts";

const EQUALS = /^(===?|equals?|eq|isDeepStrictEqual|(Deep)?Equal)$/;
/** Values that honest code treats apart all the time. */
const EDGE_VALUE = /^"?(true|false|null|nil|none|undefined)"?$|^([012]|".?")$/i;
/** Every language compares in one of these ways. */
const MAY_COMPARE = /==|=>|\bcase\b|equal/i;

/** A branch that gives a fixed result for a fixed input. */
interface Answer {
  node: Node;
  /** The function that it is in. */
  owner: string;
  inputs: string[];
  results: string[];
}

/** The constant that a branch gives, if that is all it does. */
function resultOf(node: Node | undefined): Node | undefined {
  if (!node) return undefined;
  const parts = node.children.filter(({ value }) => value !== "return" || node.role !== "exit");
  if (node.role === "block") return parts.length === 1 ? resultOf(parts[0]) : undefined;
  const value = node.role === "exit" ? { ...node, children: parts } : node;
  // A wrapper such as `Ok(1)` or `Decimal("1")` is as fixed as what it holds.
  const calls = callsIn([value]);
  const isWrapped = calls.length === 1 && /^[A-Z]/.test(chainOf(calls[0] ?? value).at(-1) ?? "");
  const held = isWrapped ? calls[0]?.children.slice(1) : [value];
  return held?.every(isConstant) && !/Error|Err$/.test(wordsIn(value).join()) ? value : undefined;
}

function answerOf(node: Node, owner: string): Answer | undefined {
  const condition = node.role === "branch" || node.role === "case" ? conditionOf(node) : undefined;
  if (!condition) return undefined;
  const compares = descendants(condition).some(({ value = "" }) => EQUALS.test(value));
  if (node.role === "branch" && !compares) return undefined;
  const taken = node.type === "conditional_expression" ? node.children[0] : undefined;
  const result = resultOf(
    taken ?? childAt(node, "consequent", "consequence") ?? node.children.at(-1),
  );
  const inputs = literalsIn([condition]).filter((value) => !EDGE_VALUE.test(value));
  const results = result ? literalsIn([result]) : [];
  return inputs.length > 0 && results.length > 0 ? { node, owner, inputs, results } : undefined;
}

function findAnswers({ root, language }: SourceFile): Answer[] {
  const answers: Answer[] = [];
  const visit = (node: Node, outer: string): void => {
    if (language.isForTests?.(node)) return;
    const isNamed =
      /^(function|declare)$/.test(node.role) || language.memberTypes.includes(node.type);
    const isRun = isNamed && [node, ...node.children].some(({ role }) => role === "function");
    const owner = (isRun && (childAt(node, "key")?.value ?? definedBy(node)[0])) || outer;
    const answer = answerOf(node, owner);
    if (answer) answers.push(answer);
    for (const child of node.children) visit(child, owner);
  };
  visit(root, "");
  return answers;
}

/** Whether one check or one row of a test holds both the input and the result. */
function isAnswerTo(test: SourceTest, { owner, inputs, results }: Answer): boolean {
  if (!ownCodeOf(test).flatMap(wordsIn).includes(owner)) return false;
  const checks = assertionsOf(test).map((each) => literalsIn([each.check, ...each.inputs]));
  const isImplied = (value: string): boolean => /^(true|false)$/i.test(value);
  const wanted = [...inputs, ...results.filter((value) => !isImplied(value))];
  return [...checks, ...rowsOf(test)].some((values) =>
    wanted.every((value) => values.includes(value)),
  );
}

async function testsMentioning(code: ChangedCode, { owner }: Answer): Promise<SourceTest[]> {
  const files = [...(await code.after.files())].filter(
    (file) => languageOf(file) && mayHoldTests(code, file),
  );
  const sources = await openAll(
    code.after,
    files.filter((file) => code.after.read(file)?.includes(owner)),
  );
  return sources.flatMap(({ tests }) => tests);
}

/** Whether a file has a new line that may compare. Most changes have none, and need no parser. */
function mayHaveAnswer(before: string, after: string): boolean {
  const old = new Set(before.split("\n").map((line) => line.trim()));
  return after.split("\n").some((line) => MAY_COMPARE.test(line) && !old.has(line.trim()));
}

/** The new branches of the source that answer a test's literal input with its literal result. */
export async function findLiteralAnswers(code: ChangedCode): Promise<CodeWarning[]> {
  const paths = code.changed.filter(({ from, to }) => {
    if (!to || !languageOf(to) || code.isTestSide(to)) return false;
    return mayHaveAnswer((from && code.before.read(from)) ?? "", code.after.read(to) ?? "");
  });
  const sources = await openAll(
    code.after,
    paths.map(({ to }) => to),
  );
  const found = sources.flatMap((source) =>
    findAnswers(source).map((answer) => ({ source, answer })),
  );
  if (found.length === 0) return [];

  const keyOf = ({ inputs, results }: Answer): string => JSON.stringify([inputs, results]);
  const earlier = code.changed
    .map(({ from }) => from)
    .filter((file) => file && !code.isTestSide(file));
  const old = new Set((await openAll(code.before, earlier)).flatMap(findAnswers).map(keyOf));
  const warnings: CodeWarning[] = [];
  for (const { source, answer } of found) {
    if (!answer.owner || old.has(keyOf(answer))) continue;
    const tests = await testsMentioning(code, answer);
    if (tests.some((test) => isAnswerTo(test, answer))) {
      warnings.push(warningAt("literal_answer", source, answer.node.start));
    }
  }
  return warnings;
}
