import { openReverifyRequests } from "@anu/callback-authority/records";
import {
  readFindings,
  readLedger,
  redispatchCommand,
  type WatchdogFinding,
} from "@anu/watchdog-core";
import type { Workspace } from "@anu/workspace";
import { readable } from "../../records.ts";
import type { TaskStatus } from "../tasks.ts";
import type { Concern } from "./concern.ts";

/** Gives a finder of a task's latest finding of one kind in its current attempt. */
function findingFinder(
  workspace: Workspace,
  kind: WatchdogFinding["kind"],
): (task: TaskStatus) => WatchdogFinding | undefined {
  const latest = new Map<string, WatchdogFinding>();
  for (const { record } of readable(readFindings(workspace))) {
    if (record.kind === kind) latest.set(record.task_id, record);
  }
  return ({ task_id, started_at }) => {
    const finding = latest.get(task_id);
    return finding && finding.recorded_at >= (started_at ?? "") ? finding : undefined;
  };
}

/** A dead agent shows here even if no watchdog has run to raise its alarm. */
export const alarm: Concern = ({ workspace, tasks }) => {
  const stalled = tasks.filter(({ verdict }) => verdict === "stalled");
  if (stalled.length === 0) return [];
  const alarmOf = findingFinder(workspace, "alarm");
  return stalled.map((task) => {
    const { task_id, reason, branch } = task;
    const finding = alarmOf(task);
    const lastWords = finding?.log_tail.at(-1);
    const again = redispatchCommand(workspace, task_id, branch !== null);
    return {
      task_id,
      since: finding?.recorded_at ?? null,
      summary: `Stalled: ${reason}${lastWords ? `. Its log ends: ${lastWords}` : ""}`,
      next: `${again}, or to drop it: anu task ack ${task_id}`,
    };
  });
};

/** A notice stands while the watchdog's ledger says that its cause does. */
export const notice: Concern = ({ workspace, tasks }) => {
  const ledger = new Map(Object.entries(readLedger(workspace).tasks));
  const noticed = tasks.filter(({ task_id, verdict }) => {
    const { told_overdue, told_unknown } = ledger.get(task_id) ?? {};
    if (verdict === "unknown") return told_unknown || told_overdue;
    return told_overdue && ["in_progress", "alive", "delivered"].includes(verdict ?? "");
  });
  if (noticed.length === 0) return [];
  const noticeOf = findingFinder(workspace, "notice");
  return noticed.flatMap((task) => {
    const finding = noticeOf(task);
    if (!finding) return [];
    const { task_id, recorded_at, reason } = finding;
    const next = `look with \`anu status ${task_id}\`, then: anu task ack ${task_id}`;
    return { task_id, since: recorded_at, summary: `Still open: ${reason}`, next };
  });
};

/** An escalation silences the watchdog, so it stays here until the operator acknowledges it. */
export const escalation: Concern = ({ tasks }) =>
  tasks
    .filter(({ escalated_at }) => escalated_at)
    .map(({ task_id, escalated_at, reason }) => ({
      task_id,
      since: escalated_at,
      summary: `Handed back to you: ${reason}`,
      next: `answer it: anu task retry ${task_id} -m <answer>, or to drop it: anu task ack ${task_id}`,
    }));

/** A task is done, but ANU could not check all of it, so it does not verify. */
export const gap: Concern = ({ tasks }) =>
  tasks
    .filter(({ work }) => work?.stage === "has_gap" && !work.acknowledged)
    .map(({ task_id, ended_at, work }) => ({
      task_id,
      since: ended_at,
      summary: `Done, but not proven: ${work?.detail}`,
      next: `mend the cause and run \`anu finish ${task_id}\`, or accept it: anu finish ${task_id} --waive ${work?.gate} --reason <why>`,
    }));

/** A landing was refused or would be, and nothing happens until the operator sends the agent back. */
export const landing: Concern = ({ tasks }) =>
  tasks
    .filter(
      ({ work }) =>
        work && ["landing_failed", "unverified"].includes(work.stage) && !work.acknowledged,
    )
    .map(({ task_id, ended_at, work }) => ({
      task_id,
      since: ended_at,
      summary: `It cannot land: ${work?.detail}`,
      next: `anu task retry ${task_id}, or to drop it: anu task ack ${task_id}`,
    }));

/** A result that its own agent may have collected waits for an independent one. */
export const reverify: Concern = ({ workspace }) =>
  openReverifyRequests(workspace).map(({ task_id, requested_at, classification, reason }) => ({
    task_id,
    since: requested_at,
    summary: `Its callback is ${classification}: ${reason}`,
    next: `anu callback reverify ${task_id}`,
  }));
