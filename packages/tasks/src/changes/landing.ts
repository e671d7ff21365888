import { maskSecrets } from "@anu/workspace";
import { type AttemptKey, patchAttempt } from "./attempt.ts";

/** Notes that a task's work is on `branch`, as of `commit`. */
export function recordLanding(attempt: AttemptKey, branch: string, commit: string): Promise<void> {
  const at = new Date().toISOString();
  return patchAttempt(attempt, (entry) => ({
    status: "completed",
    closed_as: undefined,
    end_time: entry.end_time ?? at,
    landed: { at, branch, commit },
    failed_landing: undefined,
  }));
}

/** Notes why a task could not land. It stays done, and a retry tells its agent. */
export function recordFailedLanding(
  attempt: AttemptKey,
  reason: string,
  details: readonly string[],
): Promise<void> {
  const failed_landing = {
    at: new Date().toISOString(),
    reason: maskSecrets(reason),
    details: details.map((detail) => maskSecrets(detail)),
  };
  return patchAttempt(attempt, () => ({ failed_landing }));
}

/** Notes the pull request that offers a task's work. */
export function recordPullRequest(attempt: AttemptKey, url: string): Promise<void> {
  return patchAttempt(attempt, () => ({ pull_request: url }));
}
