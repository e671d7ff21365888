import { isRunning, parseTime, type TaskEntry, UNREADABLE_STATUS } from "@anu/tasks";

/** The current attempt at a running task. */
export interface Attempt {
  id: string;
  entry: TaskEntry;
  startedAt: number | undefined;
  /** Older evidence belongs to an earlier attempt. A start in the future rules nothing out. */
  since: number;
}

/** The tasks in a registry that are running, or may be. */
export function runningAttempts(tasks: Iterable<[string, TaskEntry]>, now: number): Attempt[] {
  return [...tasks]
    .filter(([, entry]) => isRunning(entry) || entry.status === UNREADABLE_STATUS)
    .map(([id, entry]) => {
      const startedAt = parseTime(entry.start_time);
      return { id, entry, startedAt, since: startedAt && startedAt <= now ? startedAt : 0 };
    });
}

/** Gives `time` back if it falls in the attempt. */
export function during(
  { since }: Pick<Attempt, "since">,
  time: number | undefined,
): number | undefined {
  if (time === undefined) return undefined;
  // File times trail the clock by a tick. Git and some file systems keep only whole seconds.
  const slack = time % 1000 === 0 ? 2000 : 20;
  return time + slack >= since ? time : undefined;
}

/** The moment before which nothing counts for any of the attempts. */
export function earliest(attempts: Attempt[]): Pick<Attempt, "since"> {
  return { since: attempts.reduce((least, { since }) => Math.min(least, since), Date.now()) };
}
