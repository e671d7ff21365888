import { setDoneAside } from "../files/set-aside.ts";
import type { AttemptKey } from "./attempt.ts";
import { changeRegistry } from "./registry.ts";

/** What a run of the gates means for its task. */
export interface GatesVerdict {
  done: boolean;
  summary: string;
  finished_at: string;
}

/**
 * Completes a task whose gates passed, and opens a finished one again whose gates failed.
 * `writeDone` is called while no new attempt can begin.
 */
export function recordGatesVerdict(
  { workspace, taskId, startTime }: AttemptKey,
  { done, summary, finished_at }: GatesVerdict,
  writeDone: () => void,
): Promise<void> {
  return changeRegistry(workspace, ({ entries, patch }) => {
    const entry = entries.get(taskId);
    if (entry?.start_time !== startTime) {
      throw new Error(`${taskId} was dispatched again while its gates ran; finish the new attempt`);
    }
    const unclosed = {
      status_reason: undefined,
      end_time: undefined,
      closed_as: undefined,
      landed: undefined,
      failed_landing: undefined,
    };
    if (done) {
      writeDone();
      patch(taskId, {
        ...unclosed,
        status: "completed",
        status_reason: summary,
        end_time: finished_at,
      });
    } else if (setDoneAside(workspace, taskId, finished_at) && entry) {
      patch(taskId, { ...unclosed, status: "running" });
    }
  });
}
