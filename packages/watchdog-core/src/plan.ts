import type { Config } from "@anu/gate-config";
import { type Finding, type LedgerEntry, parseTime } from "@anu/workspace";
import { duration } from "./duration.ts";
import type { Case } from "./judge.ts";
import type { Verdict } from "./verdicts.ts";

/** What to do about one task. */
export interface Plan {
  raise: Pick<Finding, "kind" | "reason">[];
  /** What to remember of it, if anything. */
  entry?: LedgerEntry;
  /** Why its status becomes `escalated`, if it does. */
  close?: string;
}

const HOUR_MS = 3_600_000;
/** The verdicts that say nothing against an earlier death. */
const STILL_DEAD: Verdict[] = ["stalled", "unknown"];

function recovery(known: LedgerEntry | undefined, reason: string): Plan["raise"] {
  return known?.alarmed ? [{ kind: "recovery", reason }] : [];
}

/** The plan for a task that the ledger knows and that is no longer running. */
export function planEnded(known: LedgerEntry | undefined): Plan {
  return { raise: recovery(known, "it is no longer running") };
}

/** Decides what to tell the operator about a task, given what they were told before. */
export function planTask(
  judged: Case,
  known: LedgerEntry | undefined,
  settings: Config["watchdog"],
  now: number,
): Plan {
  const { attempt, evidence, verdict, reason } = judged;
  if (verdict === "acknowledged") return { raise: recovery(known, reason) };
  if (verdict === "done" || verdict === "superseded") {
    return { raise: recovery(known, reason), close: `${verdict}: ${reason}` };
  }

  const key = String(attempt.startedAt ?? attempt.entry.start_time);
  const entry: LedgerEntry = known?.attempt === key ? { ...known } : { attempt: key };
  const raise: Plan["raise"] = [];
  const stamp = new Date(now).toISOString();
  // A new process or heartbeat shows that the task came back, even if no pass saw it alive.
  const death = [attempt.entry.pid, attempt.entry.pid_started, evidence.heartbeatAt].join("/");
  const isNewDeath = verdict === "stalled" && entry.alarmed !== death;
  if (isNewDeath) {
    raise.push({ kind: "alarm", reason });
    entry.alarmed = death;
  } else if (!STILL_DEAD.includes(verdict) || known?.attempt !== key) {
    raise.push(...recovery(known, reason));
    delete entry.alarmed;
  }

  if (verdict === "unknown") {
    entry.unknown_since ??= stamp;
    const lasted = now - Date.parse(entry.unknown_since);
    if (lasted >= settings.unknown_after * 1000 && !entry.told_unknown) {
      raise.push({
        kind: "notice",
        reason: `it could not be judged for ${duration(lasted)}: ${reason}`,
      });
      entry.told_unknown = true;
    }
  } else {
    delete entry.unknown_since;
    delete entry.told_unknown;
  }

  if (!attempt.since) entry.first_seen ??= stamp;
  const age = now - (attempt.since || (parseTime(entry.first_seen) ?? now));
  const ttl = attempt.entry.ttl_hours ?? evidence.ttlHours ?? settings.ttl_hours;
  if (age >= ttl * HOUR_MS && !entry.told_overdue) {
    const overdue = `it is unfinished after ${duration(age)}, past its limit of ${ttl} h (${verdict}: ${reason})`;
    if (!isNewDeath) raise.push({ kind: "notice", reason: overdue });
    entry.told_overdue = true;
  }
  return { raise, entry: Object.keys(entry).length > 1 ? entry : undefined };
}
