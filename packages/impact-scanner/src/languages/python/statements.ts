import { type Facts, noFacts, once } from "../../facts.ts";
import { bindingsOf, nodesInScope } from "./bindings.ts";
import { fingerprintOf, signatureOf } from "./fingerprint.ts";
import { shapeOf } from "./shapes.ts";
import { childOf, type Node } from "./syntax.ts";
import { UsageReader } from "./usages.ts";
import { findUses } from "./uses.ts";

const COMPOUND = /^(module|block)$|^(if|for|while|try|with|match)_statement$|_clause$/;
/** The parts of a compound statement that hold statements, as opposed to its header. */
const BRANCH = /^block$|(?<!with|if)_clause$|^elif/;

/** The name that `a.b = …`, `a[b] = …` or `a.b(…)` alters. */
function alteredBy({ type, children: [expression] }: Node): string | undefined {
  if (type !== "expression_statement") return undefined;
  let node = childOf(expression, "left") ?? childOf(expression, "function");
  if (node?.type !== "attribute" && node?.type !== "subscript") return undefined;
  while (node?.children[0]) [node] = node.children;
  return node?.text;
}

/** `context` holds the conditions and loops that the statement is under. */
function read(node: Node, facts: Facts, context: Node[]): void {
  const define = (name: string, amends = false): void => {
    const fingerprint = once(() => ({
      signature: amends ? "" : signatureOf(node),
      whole: [...context, node].map(fingerprintOf).join(""),
    }));
    const { start, end } = node;
    facts.definitions.push({ name, start, end, amends, fingerprint, shape: () => shapeOf(node) });
  };

  if (COMPOUND.test(node.type)) {
    // What only a script's own run defines, no importer sees.
    if (/^__name__\s*==\s*["']__main__/.test(childOf(node, "condition")?.text ?? "")) return;
    const isList = node.type === "module" || node.type === "block";
    const parts = node.children.filter(({ type }) => isList || BRANCH.test(type));
    const header = node.children.filter((child) => !parts.includes(child));
    for (const part of parts) read(part, facts, [...context, ...header]);
    return;
  }
  const inner = node.type.endsWith("_definition")
    ? [childOf(node, "definition") ?? node]
    : [node, ...nodesInScope(node)];
  for (const { name, node: at, origin } of inner.flatMap(bindingsOf)) {
    if (origin && name === "*") facts.stars.push(origin.specifier);
    else {
      facts.exports.push({ name, local: name });
      if (origin) facts.imports.push({ ...origin, local: name, offset: at.start });
      else define(name);
    }
  }
  const altered = alteredBy(node);
  if (altered) define(altered, true);
}

/** Tells what a top-level statement defines, imports and uses. Python exports all of it. */
export function readStatement(module: Node): Facts {
  const facts = noFacts(() => findUses(module));
  read(module, facts, []);
  const usages = once(() => new UsageReader(module));
  return { ...facts, usagesOf: (use) => usages().usagesOf(use) };
}
