import { posix } from "node:path";
import { shellWords } from "@anu/processes";
import { type AndOr, type PipelineNode, parse } from "unbash";

/** A word of a command: as the script spells it, and with its quotes taken off. */
export interface Word {
  text: string;
  value: string;
}

/** One part of a script, which can run by itself. */
export interface ShellCommand {
  /** The whole part, as the script spells it. */
  text: string;
  /** The `NAME=value` words before the program. */
  assignments: string[];
  /** The first program and its arguments. A loop or the like has none. */
  words: Word[];
  /** Whether there is more to it than those words, such as a pipe, a redirection or `|| true`. */
  isCompound: boolean;
}

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const SETS_VARIABLES = ["cross-env", "env"];

/** The program's name without its folder, as `jest` for `node_modules/jest/bin/jest.js`. */
export function programOf(word: Word | undefined): string {
  const path = word?.value ?? "";
  const name = posix.basename(path);
  return path.includes("node_modules/") ? name.replace(/\.[cm]?js$/, "") : name;
}

/** A word that the shell takes as it is. */
export function wordOf(value: string): Word {
  return { text: shellWords([value]), value };
}

/** The values of some words. */
export function valuesOf(words: Word[]): string[] {
  return words.map((word) => word.value);
}

function commandOf(node: PipelineNode, text: string, isCompound: boolean): ShellCommand {
  if (node.type === "Pipeline" && node.commands[0] && node.prefixes.length === 0) {
    return commandOf(node.commands[0], text, true);
  }
  if (node.type !== "Command") return { text, assignments: [], words: [], isCompound: true };
  const assignments = node.prefix
    .filter((each) => each.type === "Assignment")
    .map((each) => each.text);
  const words = [...(node.name ? [node.name] : []), ...node.args].map((word) => ({
    text: word.text,
    value: word.type === "Word" ? word.value : word.text,
  }));
  if (SETS_VARIABLES.includes(programOf(words[0])) && !words[1]?.value.startsWith("-")) {
    words.shift();
    while (ASSIGNMENT.test(words[0]?.value ?? "")) assignments.push(words.shift()?.text ?? "");
  }
  return { text, assignments, words, isCompound: isCompound || node.redirects.length > 0 };
}

function commandsOf(node: PipelineNode | AndOr, script: string): ShellCommand[] {
  if (node.type !== "AndOr") return [commandOf(node, script.slice(node.pos, node.end), false)];
  // What follows `||` runs only after a failure, so it stays with the command before it.
  const firstOr = node.operators.indexOf("||");
  const separate = firstOr < 0 ? node.commands : node.commands.slice(0, firstOr);
  const commands = separate.flatMap((each) => commandsOf(each, script));
  const guarded = node.commands[firstOr];
  if (guarded) commands.push(commandOf(guarded, script.slice(guarded.pos, node.end), true));
  return commands;
}

/** Splits a script at `&&` and `;`. One that does not parse, or starts a background job, stays whole. */
export function splitScript(script: string): ShellCommand[] {
  const { commands, errors } = parse(script);
  if (errors?.length || commands.some((statement) => statement.background)) {
    return [{ text: script, assignments: [], words: [], isCompound: true }];
  }
  return commands.flatMap((statement) => commandsOf(statement.command, script));
}
