import {
  entriesOf,
  parseToml,
  parseTomlLoosely,
  stringsOf,
  valueAt,
  withOldValues,
} from "../settings/toml.ts";
import { isCheckName, type Task, type TaskTool, UNKNOWN_WORD } from "./task-file.ts";

function fillTemplates(text: string): string {
  return text.replace(/\{\{.*?\}\}/g, () => UNKNOWN_WORD);
}

function variablesIn(table: unknown): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const [name, value] of entriesOf(valueAt(table, "env"))) {
    if (typeof value !== "object") variables[name] = fillTemplates(String(value));
  }
  return variables;
}

function readTasks(text: string): Map<string, Task> {
  const config = parseTomlLoosely(text);
  const entries = entriesOf(config.tasks);
  const namesLike = (pattern: string): string[] => {
    if (!pattern.endsWith("*")) return [pattern];
    return entries.map(([name]) => name).filter((name) => name.startsWith(pattern.slice(0, -1)));
  };
  const tasks = new Map<string, Task>();
  for (const [name, task] of entries) {
    const needs = ["depends", "depends_post"].flatMap((key) => stringsOf(valueAt(task, key)));
    const [directory = "."] = stringsOf(valueAt(task, "dir"));
    const start = `cd "${directory.replace(/\{\{\s*config_root\s*\}\}/, ".")}"`;
    const scripts = stringsOf(valueAt(task, "run") ?? valueAt(task, "file") ?? task);
    tasks.set(name, {
      needs: needs.flatMap(namesLike),
      scripts: scripts.map((script) => fillTemplates(`set -e\n${start}\n${script}`)),
      env: { ...variablesIn(config), ...variablesIn(task) },
    });
  }
  return tasks;
}

function withOldSettings(oldText: string, newText: string): string {
  const tasks = [oldText, newText].flatMap((text) => entriesOf(parseToml(text).tasks));
  const paths = tasks.map(([name]) => `tasks.${name}`).filter(isCheckName);
  return withOldValues(oldText, newText, paths);
}

/** mise. */
export const mise: TaskTool = {
  name: "mise",
  fileNames: ["mise.toml", ".mise.toml"],
  readTasks,
  // Unless it is forced, it skips a task whose sources look unchanged.
  testArguments: ["run", "--force", "test"],
  didNotRun: /^mise ERROR .*(not trusted|Failed to install).*/m,
  withOldSettings,
};
