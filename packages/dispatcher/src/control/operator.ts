import { checkTaskId, readTaskEntries, type TaskEntry } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";

/** Refuses a task's agent a command that is the operator's. */
export function requireOperator(verb: string): void {
  const taskId = process.env.ANU_TASK_ID;
  if (!taskId) return;
  throw new Error(
    `\`anu task ${verb}\` is for the operator; an agent runs \`anu finish\`, or \`anu task escalate ${taskId} --reason TEXT\``,
  );
}

/** The entry of a task that the operator named. */
export function requireEntry(workspace: Workspace, taskId: string): TaskEntry {
  const entry = readTaskEntries(workspace).get(checkTaskId(taskId));
  if (entry) return entry;
  throw new Error(`no task ${taskId} is on record; check the id with \`anu status\``);
}
