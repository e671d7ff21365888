import type { Config } from "@anu/gate-config";
import { type Attempt, parseTime, readTaskEntries, type TaskEntry } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { openAttempts } from "./evidence/attempt.ts";
import type { Evidence } from "./evidence/evidence.ts";
import { gatherEvidence } from "./evidence/gather.ts";
import { readClocks } from "./evidence/sleep.ts";
import { type Ledger, readLastPass, readLedger } from "./records.ts";
import { type Judgement, judgeTask, type Verdict } from "./verdicts.ts";

/** What a pass works with. */
export interface Round {
  workspace: Workspace;
  config: Config;
  wokeAt: number | undefined;
}

/** A judgement with all that it rests on. */
export interface Case extends Judgement {
  attempt: Attempt;
  evidence: Evidence;
}

/** The verdict on one running task. */
export interface TaskVerdict extends Judgement {
  task_id: string;
}

/** The verdicts that a report and a commit would overrule. */
const OPEN: Verdict[] = ["starting", "unknown", "stalled"];

/** Gathers the evidence about the running ones of `tasks`, and judges each. */
export async function judgeCases(
  { workspace, config, wokeAt }: Round,
  tasks: Iterable<[string, TaskEntry]>,
  ledger: Ledger,
): Promise<Case[]> {
  const now = Date.now();
  const isOpen = (evidence: Evidence): boolean =>
    OPEN.includes(judgeTask(evidence, config.watchdog, now).verdict);
  const gathered = await gatherEvidence(workspace, openAttempts(tasks, now), isOpen);
  return gathered.map(([attempt, found]) => {
    // A task that was dead before the machine slept has no heartbeat to resume.
    const evidence = ledger.tasks[attempt.id]?.alarmed ? found : { ...found, wokeAt };
    // A heartbeat read during a slow pass is younger than `now`, and is not in the future.
    const moment = Math.max(now, Math.min(found.heartbeatAt ?? 0, Date.now()));
    return { attempt, evidence, ...judgeTask(evidence, config.watchdog, moment) };
  });
}

/** A case without its evidence. */
export function verdictOf({ attempt, verdict, reason }: Case): TaskVerdict {
  return { task_id: attempt.id, verdict, reason };
}

/** Judges every running task, and writes nothing. */
export async function judgeTasks(workspace: Workspace, config: Config): Promise<TaskVerdict[]> {
  const { woke_at } = await readClocks(readLastPass(workspace), Date.now());
  const round = { workspace, config, wokeAt: parseTime(woke_at) };
  return (await judgeCases(round, readTaskEntries(workspace), readLedger(workspace))).map(
    verdictOf,
  );
}
