import { type Block, splitBlocks, withOldBlocks } from "../settings/blocks.ts";
import { isCheckName, shellTextOf, type Task, type TaskTool, UNKNOWN_WORD } from "./task-file.ts";

const ASSIGNMENT = /^(export +|alias +)?([\w-]+)\s*:=\s*(.*)/;
const RECIPE = /^@?([\w-]+)((?:[^:"'\n]|"[^"]*"|'[^']*')*):(?!=)([^#\n]*)/;
const PARAMETER = /([*+]?)\$?([\w-]+)(?:=("[^"]*"|'[^']*'|\S+))?/g;

function blocksOf(text: string): Block[] {
  return splitBlocks(text, (line) => ASSIGNMENT.exec(line)?.[2] ?? RECIPE.exec(line)?.[1]);
}

function stringIn(expression: string): string {
  return /^(["'])([^"']*)\1\s*(#.*)?$/.exec(expression)?.[2] ?? UNKNOWN_WORD;
}

/** What a recipe's parameters are when it is given no arguments. */
function defaultsOf(parameters: string): Map<string, string> {
  const defaults = new Map<string, string>();
  for (const [, count, name = "", value] of parameters.matchAll(PARAMETER)) {
    if (value !== undefined) defaults.set(name, stringIn(value));
    else defaults.set(name, count === "*" ? "" : UNKNOWN_WORD);
  }
  return defaults;
}

function readTasks(text: string): Map<string, Task> {
  const blocks = blocksOf(text);
  const variables = new Map<string, string>();
  const env: Record<string, string> = {};
  const tasks = new Map<string, Task>();
  for (const block of blocks) {
    const [, prefix = "", name, value = ""] = ASSIGNMENT.exec(block.text) ?? [];
    if (name === undefined) continue;
    if (prefix.startsWith("alias")) tasks.set(name, { needs: [value.trim()], scripts: [], env });
    else variables.set(name, stringIn(value));
    if (prefix.startsWith("export")) env[name] = stringIn(value);
  }
  for (const block of blocks) {
    const [header = "", ...rest] = block.text.replace(/\\\n\s*/g, " ").split("\n");
    const [, name, parameters = "", needs = ""] = RECIPE.exec(header) ?? [];
    if (name === undefined || ASSIGNMENT.test(header)) continue;
    const defaults = defaultsOf(parameters);
    const fill = (_: string, key: string): string =>
      defaults.get(key.trim()) ?? variables.get(key.trim()) ?? UNKNOWN_WORD;
    const body = rest.filter((line) => /^\s+\S/.test(line));
    const lines = body.map((line) => shellTextOf(line).replace(/\{\{(.*?)\}\}/g, fill));
    const isOneScript = lines[0]?.startsWith("#!");
    const scripts = isOneScript ? [lines.join("\n")] : lines;
    tasks.set(name, { needs: needs.match(/[\w-]+/g) ?? [], scripts, env });
  }
  return tasks;
}

/** just. */
export const just: TaskTool = {
  name: "just",
  fileNames: ["justfile", "Justfile", "JUSTFILE", ".justfile"],
  readTasks,
  testArguments: ["test"],
  didNotRun: /^error: Recipe .* (with exit code 127|got 0 .*arguments|was not confirmed).*/im,
  withOldSettings: (oldText, newText) => withOldBlocks(oldText, newText, blocksOf, isCheckName),
};
