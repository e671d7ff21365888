import { existsSync } from "node:fs";
import { shellWords } from "@anu/processes";
import { type Attempt, taskFiles } from "@anu/tasks";
import { maskSecrets, newEventId, type Workspace } from "@anu/workspace";
import { duration } from "../duration.ts";
import type { Evidence } from "../evidence/evidence.ts";
import type { Case } from "../judge.ts";
import type { WatchdogFinding } from "../records.ts";
import { logTail } from "./log-tail.ts";

/** When the task last showed life, if it ever did. */
function lastSeen({ startedAt, heartbeatAt, exitedAt }: Evidence, now: number): string | null {
  const times = [startedAt, heartbeatAt, exitedAt].flatMap((time) =>
    time && time <= now ? time : [],
  );
  return times.length > 0 ? new Date(Math.max(...times)).toISOString() : null;
}

function checked({ agent, heartbeatAt, report }: Evidence, now: number): string[] {
  return [
    `process: ${agent.detail}`,
    `heartbeat: ${heartbeatAt ? `the last was ${duration(now - heartbeatAt)} ago` : "none"}`,
    "no done, escalate or progress marker, and no follow-up task",
    "no tool, finish-task or CI watcher of its own is running",
    `report: ${report ? "written, but no commit holds its work" : "none"}`,
  ];
}

/** The command that runs a task's agent again. A task from another tool has to be dispatched. */
export function redispatchCommand(workspace: Workspace, id: string, hasWorktree: boolean): string {
  const { task, snapshot } = taskFiles(workspace, id);
  if (existsSync(snapshot)) return `anu task retry ${id}`;
  const source = existsSync(task) ? shellWords([task]) : "<task.md>";
  return `anu dispatch ${source}${hasWorktree ? " --worktree" : ""} -- <agent command>`;
}

function nextSteps(workspace: Workspace, { id, entry }: Attempt): string[] {
  const { log } = taskFiles(workspace, id);
  return [
    ...(existsSync(log) ? [`read its log: ${log}`] : []),
    `run it again: ${redispatchCommand(workspace, id, Boolean(entry.worktree))}`,
    `hand it on: anu task supersede ${id} --by <new-task-id>`,
    `or mark it as seen: anu task ack ${id}`,
  ];
}

/** Makes the record of something raised. An alarm carries all that the operator needs to act. */
export function buildFinding(
  workspace: Workspace,
  { task_id, kind, reason }: Pick<WatchdogFinding, "task_id" | "kind" | "reason">,
  judged: Case | undefined,
): WatchdogFinding {
  const now = Date.now();
  const finding: WatchdogFinding = {
    schema: "anu.watchdog-finding.v1",
    id: newEventId(),
    kind,
    task_id,
    recorded_at: new Date(now).toISOString(),
    reason: maskSecrets(reason),
    last_seen: null,
    checked: [],
    log_tail: [],
    next_steps:
      kind === "notice"
        ? [`look at it: anu status ${task_id}`, `or mark it as seen: anu task ack ${task_id}`]
        : [],
  };
  if (kind !== "alarm" || !judged) return finding;
  return {
    ...finding,
    last_seen: lastSeen(judged.evidence, now),
    checked: checked(judged.evidence, now),
    log_tail: logTail(taskFiles(workspace, task_id).log),
    next_steps: nextSteps(workspace, judged.attempt),
  };
}
