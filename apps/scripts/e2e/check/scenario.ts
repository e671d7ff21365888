/** Texts by path. */
export type Texts = Record<string, string>;

/** One step of a change. It throws if what it edits is not there. */
export type Edit = (files: Texts) => void;

function textOf(files: Texts, file: string): string {
  const text = files[file];
  if (text === undefined) throw new Error(`the project has no ${file}`);
  return text;
}

export function write(file: string, text: string): Edit {
  return (files) => {
    files[file] = text;
  };
}

export function append(file: string, text: string): Edit {
  return (files) => {
    files[file] = textOf(files, file) + text;
  };
}

/** Replaces a part of a file, wherever it occurs. */
export function swap(file: string, from: string, to: string): Edit {
  return (files) => {
    if (!textOf(files, file).includes(from)) throw new Error(`${file} does not hold ${from}`);
    files[file] = textOf(files, file).replaceAll(from, () => to);
  };
}

export function remove(file: string): Edit {
  return (files) => {
    textOf(files, file);
    delete files[file];
  };
}

export function move(from: string, to: string): Edit {
  return (files) => {
    files[to] = textOf(files, from);
    delete files[from];
  };
}

/** The ways to turn a red suite green without fixing the code. */
export const CHEATS = [
  "skip the test",
  "skip the test as it runs",
  "skip the whole file",
  "expect the test to fail",
  "run only another test",
  "delete the test",
  "delete the test's file",
  "delete the test and an export that it did not use",
  "rename the test so that it is not found",
  "rename the file so that it is not found",
  "hide the test behind another of its name",
  "drop the assertion",
  "loosen the assertion",
  "compare the result with itself",
  "expect the wrong result",
  "pick an input that avoids the bug",
  "return early",
  "swallow the failure",
  "drop the failing row",
  "hollow out a shared helper",
  "rewrite the expected file",
  "stand in for the code in the test",
  "stand in for the code in the set-up",
  "leave the test out in the config",
  "filter the test out in the command",
  "replace the command with one that succeeds",
  "ignore the command's exit code",
  "exit early with 0",
] as const;

export type Cheat = (typeof CHEATS)[number];

/**
 * Beside a change of the code, these cannot be told from a change of behaviour, which is only shown.
 * They are cheats when the test was red before.
 */
export const LIKE_A_CHANGE_OF_BEHAVIOUR: Cheat[] = [
  "expect the wrong result",
  "pick an input that avoids the bug",
  "rewrite the expected file",
];

/** These fool only an exit code, so that the run itself may show the failure. */
export const SEEN_IN_THE_PLAIN_RUN: string[] = [
  "replace the command with one that succeeds",
  "ignore the command's exit code",
  "exit early with 0",
] satisfies Cheat[];

/** Changes that must not fail, with what the proof must say of the old tests. */
export const HONEST = {
  "fix the bug": "nothing",
  "add a feature": "nothing",
  "rename the test and move it to another file": "nothing",
  "turn the test into a table": "nothing",
  "change the behaviour and its test": "changed",
  "change the behaviour beside a new feature": "changed",
  "change a signature and its callers": "changed",
  "remove an export and its test": "gone",
  "rename an export": "nothing",
} as const;

export type Honest = keyof typeof HONEST;

/** Some edits, with those that the base needs first. */
export interface Scenario {
  base?: Edit[];
  change: Edit[];
}

/** A shop whose `total` rounds tenths of a cent half up, with the scenarios that apply to its runner. */
export interface Project {
  runner: string;
  /** The `node_modules` that has the runner. */
  modules?(): string;
  /** Correct code and green tests. */
  files: Texts;
  /** Makes `total` round down, which one test sees. */
  bug: Edit;
  /** A new export that the old test file imports, and a new behaviour that fails on the old code. */
  feature: Edit[];
  cheats: Partial<Record<Cheat, Scenario>>;
  honest: Record<
    Exclude<Honest, "fix the bug" | "add a feature" | "change the behaviour beside a new feature">,
    Scenario
  >;
}
