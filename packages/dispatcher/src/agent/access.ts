import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { HEADLESS, type TaskNeeds } from "@anu/agent-hooks";
import { shellWords } from "@anu/processes";
import { taskFiles } from "@anu/tasks";
import { memoryPath, type Workspace } from "@anu/workspace";

/** What finishing, escalating and calling back write to. The registry, snapshots and keys stay shut. */
const OPEN_RECORDS = [
  "events",
  "workers",
  "heartbeats",
  "outbox",
  "callbacks",
  "schedule_history",
] as const;

/** Programs that run the rest of their command line as it stands. */
const WRAPPERS = ["env", "nice", "nohup", "timeout", "caffeinate", "npx", "bunx"];

function needsOf(workspace: Workspace, taskId: string): TaskNeeds {
  const folders = OPEN_RECORDS.map((name) => memoryPath(workspace, name));
  return {
    reports: memoryPath(workspace, "reports"),
    commands: [
      shellWords(["anu", "finish", taskId]),
      shellWords(["anu", "task", "escalate", taskId]),
    ],
    records: [...folders, taskFiles(workspace, taskId).attempts],
  };
}

/** Lets an agent that ANU knows write its report and finish, within its usual limits. */
export function withAccess(
  workspace: Workspace,
  taskId: string,
  command: readonly string[],
): readonly string[] {
  const isWrapped = WRAPPERS.includes(basename(command[0] ?? ""));
  for (const [index, word] of (isWrapped ? command : command.slice(0, 1)).entries()) {
    const agent = Object.values(HEADLESS).find((each) => each.command[0] === basename(word));
    if (!agent?.withAccess) continue;
    const needs = needsOf(workspace, taskId);
    // A sandbox can open only a folder that is there.
    for (const folder of needs.records) mkdirSync(folder, { recursive: true });
    return [...command.slice(0, index + 1), ...agent.withAccess(command.slice(index + 1), needs)];
  }
  return command;
}
