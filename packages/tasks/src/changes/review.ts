import type { Workspace } from "@anu/workspace";
import type { ClosedAs, TaskEntry } from "../records/entry.ts";
import { changeRegistry } from "./registry.ts";

/** The tasks as they stand, for a caller that looks them over and closes or archives some. */
export interface TaskReview {
  entries: ReadonlyMap<string, TaskEntry>;
  /** Closes a task that the registry has as running, though it is done or superseded. */
  close(id: string, closedAs: ClosedAs, reason: string): void;
  /** Takes a task out of the registry, and gives its entry as it was stored. */
  remove(id: string): unknown;
}

/** Runs `review` while no task can begin or finish. It may run again, if the lock is lost. */
export function reviewTasks<T>(
  workspace: Workspace,
  review: (tasks: TaskReview) => T | Promise<T>,
): Promise<T> {
  return changeRegistry(workspace, ({ entries, patch, remove }) => {
    // Other tools know `escalated` as the status of a task that the watchdog has closed.
    const close: TaskReview["close"] = (id, closed_as, reason) =>
      patch(id, { status: "escalated", closed_as, status_reason: `${closed_as}: ${reason}` });
    return review({ entries, close, remove });
  });
}
