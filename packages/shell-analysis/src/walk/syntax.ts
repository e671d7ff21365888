import type { AndOr, Case, If, Pipeline, SyntaxNode } from "unbash";
import { isKnown } from "../values.ts";
import { walkCommand, walkRedirected } from "./command.ts";
import { caseMatches, truthOf } from "./conditions.ts";
import { type Context, nested, noteProblem, type Stream } from "./context.ts";
import { walkFor, walkWhile } from "./loops.ts";
import { Scope } from "./scope.ts";
import { expandText, scan } from "./words.ts";

/** Walks alternatives, each from the same state. What any of them sets is unknown afterwards. */
function walkBranches(branches: (readonly SyntaxNode[])[], context: Context): void {
  const scopes = branches.map((nodes) => {
    const scope = new Scope(context.scope);
    nested(context, { scope }, (inner) => {
      for (const node of nodes) walk(node, inner);
    });
    return scope;
  });
  for (const scope of scopes) context.scope.doubt(scope);
}

function walkIf(node: If, context: Context): void {
  const branches: SyntaxNode[][] = [];
  let sure = node.else;
  for (const { clause, then } of [node, ...node.elif]) {
    nested(context, {}, (inner) => walk(clause, inner));
    const truth = truthOf(clause, context);
    if (truth === undefined) branches.push([then]);
    if (truth === true) {
      sure = then;
      break;
    }
  }
  walkChoice(branches, sure, context);
}

function walkCase(node: Case, context: Context): void {
  const word = expandText(node.word, context);
  const decides = context.script !== undefined && isKnown(word);
  const branches: SyntaxNode[][] = [];
  let sure: SyntaxNode | undefined;
  for (const { pattern, body, terminator = ";;" } of node.items) {
    const patterns = pattern.map((each) => expandText(each, context));
    const matches = decides && branches.length === 0 ? caseMatches(word, patterns) : undefined;
    if (matches === true && terminator === ";;") {
      sure = body;
      break;
    }
    if (matches !== false) branches.push([body]);
  }
  walkChoice(branches, sure, context);
}

/** Walks the branches that may run, and the one that runs when none of them does. */
function walkChoice(
  doubtful: SyntaxNode[][],
  otherwise: SyntaxNode | undefined,
  context: Context,
): void {
  if (!otherwise) walkBranches(doubtful, context);
  else if (doubtful.length > 0) walkBranches([...doubtful, [otherwise]], context);
  else nested(context, {}, (inner) => walk(otherwise, inner));
}

/** Commands are taken to succeed, so only what follows `||` is in doubt. */
function walkAndOr({ commands, operators }: AndOr, context: Context): void {
  let truth: boolean | undefined;
  for (const [index, command] of commands.entries()) {
    const operator = operators[index - 1];
    if (operator && truth === (operator === "||")) continue;
    const isSure = !operator || truth !== undefined;
    if (isSure || operator === "&&") walk(command, context);
    else walkBranches([[command]], context);
    truth = isSure ? truthOf(command, context) : undefined;
  }
}

function walkPipeline({ commands }: Pipeline, context: Context): void {
  let { stdin } = context;
  for (const [index, command] of commands.entries()) {
    const stdout: Stream | undefined =
      index < commands.length - 1 ? { text: "", writers: [] } : context.stdout;
    const scope = commands.length > 1 ? new Scope(context.scope) : context.scope;
    walk(command, { ...context, scope, stdin, stdout });
    stdin = stdout;
  }
}

function inBackground(context: Context): Context {
  return {
    ...context,
    scope: new Scope(context.scope),
    job: context.job ?? ++context.reading.jobs,
  };
}

/** Records every program that a piece of syntax would run. */
export function walk(node: SyntaxNode, context: Context): void {
  context.budget.spend(4);
  switch (node.type) {
    case "Script":
      if (node.errors?.[0] && !context.mayNotParse)
        noteProblem(context, `it has a syntax error: ${node.errors[0].message}`);
      for (const statement of node.commands) walk(statement, context);
      break;
    case "CompoundList":
      for (const statement of node.commands) walk(statement, context);
      break;
    case "Statement":
      walk(node.command, node.background ? inBackground(context) : context);
      break;
    case "Coproc":
      walk(node.body, inBackground(context));
      break;
    case "Subshell":
      nested(context, { scope: new Scope(context.scope) }, (inner) => walk(node.body, inner));
      break;
    case "BraceGroup":
      nested(context, {}, (inner) => walk(node.body, inner));
      break;
    case "Function":
      context.reading.functions.set(node.name.value, { body: node.body, script: context.script });
      break;
    case "Command":
      walkCommand(node, context);
      break;
    case "Redirected":
      walkRedirected(node, context);
      break;
    case "Pipeline":
      walkPipeline(node, context);
      break;
    case "AndOr":
      walkAndOr(node, context);
      break;
    case "If":
      walkIf(node, context);
      break;
    case "Case":
      walkCase(node, context);
      break;
    case "For":
    case "Select":
      walkFor(node, context);
      break;
    case "While":
    case "ArithmeticFor":
      walkWhile(node, context);
      break;
    default:
      scan(node, context);
  }
}
