import type { Config } from "@anu/gate-config";
import type { ClosedAs } from "@anu/tasks";
import { duration } from "./duration.ts";
import type { Case } from "./judge.ts";
import type { LedgerEntry, WatchdogFinding } from "./records.ts";

/** What to do about one task. */
export interface Plan {
  raise: Pick<WatchdogFinding, "kind" | "reason">[];
  /** What to remember of it, if anything. */
  entry?: LedgerEntry;
  /** Why the registry is to close it, if it is. */
  close?: { as: ClosedAs; reason: string };
}

const HOUR_MS = 3_600_000;

function recovery(known: LedgerEntry | undefined, reason: string): Plan["raise"] {
  return known?.alarmed ? [{ kind: "recovery", reason }] : [];
}

/** The plan for a task that the ledger knows and that is no longer running. */
export function planEnded(known: LedgerEntry | undefined): Plan {
  return { raise: recovery(known, "it is no longer running") };
}

/** What one concern adds to a plan: what to raise, and its own keys of the ledger's entry. */
interface Step {
  raise: Plan["raise"];
  remember: Partial<LedgerEntry>;
}

/** One alarm for each death, and a recovery when it is over. */
function planAlarm(judged: Case, known: LedgerEntry | undefined, isSameAttempt: boolean): Step {
  const { attempt, evidence, verdict, reason } = judged;
  // A new process or heartbeat shows that the task came back, even if no pass saw it alive.
  const death = [attempt.entry.pid, attempt.entry.pid_started, evidence.heartbeatAt].join("/");
  const alarmed = isSameAttempt ? known?.alarmed : undefined;
  if (verdict === "stalled") {
    return {
      raise: alarmed === death ? [] : [{ kind: "alarm", reason }],
      remember: { alarmed: death },
    };
  }
  // Evidence that cannot be read says nothing against an earlier death.
  if (verdict === "unknown" && alarmed) return { raise: [], remember: { alarmed } };
  return { raise: recovery(known, reason), remember: {} };
}

/** One notice for a task that stays unknown. */
function planUnknown(
  { verdict, reason }: Case,
  before: LedgerEntry | undefined,
  settings: Config["watchdog"],
  now: number,
): Step {
  if (verdict !== "unknown") return { raise: [], remember: {} };
  const unknown_since = before?.unknown_since ?? new Date(now).toISOString();
  const lasted = now - Date.parse(unknown_since);
  if (lasted < settings.unknown_after * 1000) return { raise: [], remember: { unknown_since } };
  const notice = `it could not be judged for ${duration(lasted)}: ${reason}`;
  return {
    raise: before?.told_unknown ? [] : [{ kind: "notice", reason: notice }],
    remember: { unknown_since, told_unknown: true },
  };
}

/** One notice for a task past its `ttl_hours`, which with no start time count from its first pass. */
function planOverdue(
  { attempt, evidence, verdict, reason }: Case,
  before: LedgerEntry | undefined,
  settings: Config["watchdog"],
  now: number,
): Step {
  const first_seen = before?.first_seen ?? new Date(now).toISOString();
  const remember = attempt.since ? {} : { first_seen };
  if (before?.told_overdue) return { raise: [], remember: { ...remember, told_overdue: true } };
  const age = now - (attempt.since || Date.parse(first_seen));
  const ttl = attempt.entry.ttl_hours ?? evidence.ttlHours ?? settings.ttl_hours;
  if (age < ttl * HOUR_MS) return { raise: [], remember };
  const notice = `it is unfinished after ${duration(age)}, past its limit of ${ttl} h (${verdict}: ${reason})`;
  return {
    raise: [{ kind: "notice", reason: notice }],
    remember: { ...remember, told_overdue: true },
  };
}

/** Decides what to tell the operator about a task, given what they were told before. */
export function planTask(
  judged: Case,
  known: LedgerEntry | undefined,
  settings: Config["watchdog"],
  now: number,
): Plan {
  const { attempt, verdict, reason } = judged;
  if (verdict === "acknowledged") return { raise: recovery(known, reason) };
  if (verdict === "done" || verdict === "superseded") {
    return { raise: recovery(known, reason), close: { as: verdict, reason } };
  }

  const key = String(attempt.startedAt ?? attempt.entry.start_time);
  const before = known?.attempt === key ? known : undefined;
  const alarm = planAlarm(judged, known, before !== undefined);
  const unknown = planUnknown(judged, before, settings, now);
  const overdue = planOverdue(judged, before, settings, now);
  const remembered = { ...alarm.remember, ...unknown.remember, ...overdue.remember };
  const isAlarming = alarm.raise.some(({ kind }) => kind === "alarm");
  return {
    // An alarm makes a notice about the same task needless.
    raise: isAlarming ? alarm.raise : [...alarm.raise, ...unknown.raise, ...overdue.raise],
    entry: Object.keys(remembered).length > 0 ? { attempt: key, ...remembered } : undefined,
  };
}
