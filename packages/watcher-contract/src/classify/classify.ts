import type { TerminalState } from "../terminal-states.ts";
import { type Check, currentChecks } from "./checks.ts";
import type { PullRequest } from "./pull-request.ts";

/** Where a pull request stands. Every state but `PENDING` ends a watch. */
export interface Standing {
  state: Exclude<TerminalState, "HEAD_CHANGED" | "LOOP_BOUNDARY"> | "PENDING";
  summary: string;
  failed: Check[];
}

/** When a pull request is classified. */
export interface Moment {
  now: Date;
  /** Whether checks have had their time to appear. Just after a push, some or all are missing. */
  checksOverdue: boolean;
}

/** GitHub registers a commit's checks one by one, and updates the merge state after the last. */
export const SETTLING_MS = 10_000;

const CONFLICT = "it conflicts with its base branch";

function blockersOf(pull: PullRequest): string[] {
  const { isDraft, mergeable, mergeStateStatus: merge, reviewDecision: review } = pull;
  const blockers: [boolean, string][] = [
    [isDraft || merge === "DRAFT", "it is a draft"],
    [mergeable === "CONFLICTING" || merge === "DIRTY", CONFLICT],
    [review === "CHANGES_REQUESTED", "a review asks for changes"],
    [review === "REVIEW_REQUIRED", "it needs a review"],
    [merge === "BEHIND", "it is behind its base branch"],
  ];
  return blockers.filter(([holds]) => holds).map(([, reason]) => reason);
}

function namesOf(checks: Check[]): string {
  const names = checks.slice(0, 5).map(({ name }) => name);
  return names.join(", ") + (checks.length > 5 ? ` and ${checks.length - 5} more` : "");
}

function standing(state: Standing["state"], summary: string, failed: Check[] = []): Standing {
  return { state, summary, failed };
}

function withoutChecks(pull: PullRequest, { checksOverdue }: Moment): Standing {
  // GitHub starts no pull request workflow while there is a conflict.
  if (blockersOf(pull).includes(CONFLICT)) {
    return standing("CHAIR_REQUIRED", `No check has run, and ${CONFLICT}.`);
  }
  return checksOverdue
    ? standing("CHAIR_REQUIRED", "This commit has no checks, so nothing has tested it.")
    : standing("PENDING", "No check has appeared yet.");
}

function afterPassing(pull: PullRequest, checks: Check[], moment: Moment): Standing {
  const { now, checksOverdue } = moment;
  const isRecent = (time?: number): boolean =>
    time !== undefined && Math.abs(now.getTime() - time) < SETTLING_MS;
  if (!checksOverdue && checks.every(({ startedAt }) => isRecent(startedAt))) {
    return standing("PENDING", "The first checks passed, and more may appear.");
  }
  const blockers = blockersOf(pull);
  if (blockers.length > 0) {
    return standing("CHAIR_REQUIRED", `The checks passed, but ${blockers.join(", and ")}.`);
  }
  const isBlocked = pull.mergeStateStatus === "BLOCKED";
  const isUndecided = pull.mergeable === "UNKNOWN" || pull.mergeStateStatus === "UNKNOWN";
  if (isUndecided || (isBlocked && checks.some(({ endedAt }) => isRecent(endedAt)))) {
    return standing("PENDING", "The checks passed; GitHub has yet to say whether it can merge.");
  }
  return isBlocked
    ? standing("CHAIR_REQUIRED", "The checks passed, but a rule of the base branch blocks it.")
    : standing("MERGE_READY", "The checks passed, and nothing else blocks the merge.");
}

/** Decides where a pull request stands. One failed check is enough, even while others run. */
export function classifyPullRequest(pull: PullRequest, moment: Moment): Standing {
  if (pull.state === "MERGED") return standing("MERGED", "It has been merged.");
  if (pull.state === "CLOSED") return standing("CLOSED", "It was closed without a merge.");
  const checks = currentChecks(pull);
  if (checks.length === 0) return withoutChecks(pull, moment);

  const those = (wanted: Check["outcome"]): Check[] =>
    checks.filter(({ outcome }) => outcome === wanted);
  const [failed, pending, cancelled] = [those("failed"), those("pending"), those("cancelled")];
  if (failed.length > 0) return standing("CI_FAILED", `Failed: ${namesOf(failed)}.`, failed);
  // A cancelled run is often about to be replaced, so it counts only when nothing is left to run.
  if (pending.length > 0) return standing("PENDING", `Waiting for ${namesOf(pending)}.`);
  if (cancelled.length > 0) {
    return standing("CI_FAILED", `Cancelled: ${namesOf(cancelled)}.`, cancelled);
  }
  const held = those("needs_approval");
  if (held.length > 0) return standing("CHAIR_REQUIRED", `Needs an approval: ${namesOf(held)}.`);
  return afterPassing(pull, checks, moment);
}
