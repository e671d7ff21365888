import type { ManifestFormat } from "../runner.ts";

/** A task, as far as it can be read without running anything. */
export interface Task {
  /** The tasks that run before it. */
  needs: string[];
  /** Shell text. What only the tool can work out stands as `UNKNOWN_WORD`. */
  scripts: string[];
  env: Record<string, string>;
}

/** A program that runs named tasks from a file. */
export interface TaskTool {
  name: string;
  /** The names of its file, in the order in which it looks for them. */
  fileNames: string[];
  readTasks(text: string): Map<string, Task>;
  /** The arguments that run the task `test`, going on after a failure where the tool can. */
  testArguments: string[];
  /** What it prints when it ran nothing, or could not start a program. */
  didNotRun: RegExp;
  withOldSettings: ManifestFormat["withOldSettings"];
}

/** Shell text whose value the analyser knows that it does not know. */
export const UNKNOWN_WORD = "${ANU_UNKNOWN}";

/** A recipe's line as shell text. Both make and just ignore the failure of one that starts with `-`. */
export function shellTextOf(line: string): string {
  const [marks = ""] = /^[@+\s-]*/.exec(line) ?? [];
  return line.slice(marks.length) + (marks.includes("-") ? "\ntrue" : "");
}

/** Whether a task or a variable is named like a check. */
export function isCheckName(name: string): boolean {
  return /test|check|lint|typ(e|ing)|mypy|pyright|ruff|vet/i.test(name);
}
