import { type Block, splitBlocks, withOldBlocks } from "../settings/blocks.ts";
import { isCheckName, shellTextOf, type Task, type TaskTool, UNKNOWN_WORD } from "./task-file.ts";

const ASSIGNMENT = /^(export +|override +)?([\w.-]+)\s*([:?+!]*)=\s*(.*)/;
const RULE = /^([^\s:#=][^:#=]*)::?(?!=)([^;#]*)(?:;(.*))?/;
const DIRECTIVE = /^ *(ifn?eq|ifn?def|else|endif|-?include)\b/;
/** `$$`, `$X`, or a reference with at most one more inside it. */
const REFERENCE = /\$(?:[({]((?:[^(){}]|[({][^(){}]*[)}])*)[)}]|(.))/g;
const DEEPEST_REFERENCE = 8;
const LONGEST_VALUE = 10_000;
const UNKNOWN_VALUE = "$(shell unknown)";

interface Makefile {
  variables: Map<string, string>;
  exported: string[];
  /** A variable that it does not set may come from another file. */
  hasIncludes: boolean;
  rules: Map<string, { needs: string; lines: string[] }>;
}

function assign(makefile: Makefile, match: RegExpExecArray, isConditional: boolean): void {
  const [, prefix, name = "", operator, text = ""] = match;
  const { variables, exported } = makefile;
  const value = text.replace(/\s*#.*/, "");
  if (prefix?.startsWith("export")) exported.push(name);
  if (isConditional || operator === "!") variables.set(name, UNKNOWN_VALUE);
  else if (operator === "+") variables.set(name, `${variables.get(name) ?? ""} ${value}`);
  else if (operator === "?") variables.set(name, variables.get(name) ?? process.env[name] ?? value);
  else variables.set(name, value);
}

function parseMakefile(text: string): Makefile {
  const variables = new Map([
    ["MAKE", "make"],
    ["CURDIR", "$$PWD"],
    ["PWD", "$$PWD"],
  ]);
  const makefile: Makefile = { variables, exported: [], hasIncludes: false, rules: new Map() };
  let recipe: string[] = [];
  let conditions = 0;
  for (const line of text.replace(/\\\r?\n\s*/g, " ").split(/\r?\n/)) {
    const directive = DIRECTIVE.exec(line)?.[1];
    const assignment = ASSIGNMENT.exec(line.trim());
    const rule = RULE.exec(line);
    if (line.startsWith("\t")) recipe.push(line);
    else if (directive?.startsWith("if")) conditions++;
    else if (directive === "endif") conditions--;
    else if (directive) makefile.hasIncludes ||= directive.endsWith("include");
    else if (assignment) assign(makefile, assignment, conditions > 0);
    else if (rule) {
      const [, targets = "", needs = "", inline] = rule;
      const ownVariable = ASSIGNMENT.exec(needs.trim());
      if (ownVariable) {
        if (targets.trim() === "test") assign(makefile, ownVariable, conditions > 0);
        continue;
      }
      recipe = inline ? [inline] : [];
      for (const target of targets.trim().split(/\s+/)) {
        const earlier = makefile.rules.get(target);
        const lines = earlier?.lines.length ? earlier.lines : recipe;
        makefile.rules.set(target, { needs: `${earlier?.needs ?? ""} ${needs}`, lines });
      }
    }
  }
  return makefile;
}

function expand(text: string, makefile: Makefile, known: Map<string, string>, depth = 0): string {
  return text.replace(REFERENCE, (_, long: string | undefined, short: string) => {
    const name = long ?? short;
    if (name === "$") return "$";
    if (!/^[\w.-]+$/.test(name) || depth > DEEPEST_REFERENCE) return UNKNOWN_WORD;
    const definition = makefile.variables.get(name);
    if (definition === undefined) {
      return makefile.hasIncludes ? UNKNOWN_WORD : (process.env[name] ?? "");
    }
    const value = known.get(name) ?? expand(definition, makefile, known, depth + 1);
    known.set(name, value.length > LONGEST_VALUE ? UNKNOWN_WORD : value);
    return known.get(name) ?? "";
  });
}

function readTasks(text: string): Map<string, Task> {
  const makefile = parseMakefile(text);
  const known = new Map<string, string>();
  const expanded = (value: string): string => expand(value, makefile, known).trim();
  const env = Object.fromEntries(makefile.exported.map((name) => [name, expanded(`$(${name})`)]));
  const ignoresAll = makefile.rules.has(".IGNORE") ? "-" : "";
  const tasks = new Map<string, Task>();
  for (const [name, { needs, lines }] of makefile.rules) {
    tasks.set(name, {
      needs: expanded(needs).split(/[\s|]+/),
      scripts: lines.map((line) => shellTextOf(ignoresAll + expanded(line))),
      env,
    });
  }
  return tasks;
}

function blocksOf(text: string): Block[] {
  return splitBlocks(text, (line) => {
    if (line.startsWith("\t")) return undefined;
    if (DIRECTIVE.test(line)) return "";
    return ASSIGNMENT.exec(line)?.[2] ?? RULE.exec(line)?.[1];
  });
}

/** GNU and BSD make. */
export const make: TaskTool = {
  name: "make",
  fileNames: ["GNUmakefile", "makefile", "Makefile"],
  readTasks,
  testArguments: ["-k", "test"],
  didNotRun: /^make: (Nothing to be done for .test.|.test. is up to date|\*\*\* .* Error 127$)/m,
  withOldSettings: (oldText, newText) => withOldBlocks(oldText, newText, blocksOf, isCheckName),
};
