import type { PullRequest } from "./pull-request.ts";

/** A check run or a commit status, in common terms. */
export interface Check {
  name: string;
  link: string | null;
  outcome: "passed" | "pending" | "cancelled" | "needs_approval" | "failed";
  startedAt?: number;
  endedAt?: number;
}

/** Whatever is not here has failed, so that a conclusion new to GitHub never counts as a pass. */
const OUTCOMES = new Map<string, Check["outcome"]>([
  ["SUCCESS", "passed"],
  ["SKIPPED", "passed"],
  ["NEUTRAL", "passed"],
  ["", "pending"],
  ["PENDING", "pending"],
  ["EXPECTED", "pending"],
  ["CANCELLED", "cancelled"],
  ["ACTION_REQUIRED", "needs_approval"],
]);

function checkOf(entry: PullRequest["statusCheckRollup"][number]): Check {
  const { startedAt } = entry;
  if ("context" in entry) {
    const outcome = OUTCOMES.get(entry.state) ?? "failed";
    const link = entry.targetUrl || null;
    return { name: entry.context, link, outcome, startedAt, endedAt: startedAt };
  }
  const conclusion = entry.status === "COMPLETED" ? entry.conclusion : "";
  return {
    name: entry.workflowName ? `${entry.workflowName} / ${entry.name}` : entry.name,
    link: entry.detailsUrl || null,
    outcome: OUTCOMES.get(conclusion) ?? "failed",
    startedAt,
    endedAt: entry.completedAt,
  };
}

/** A run that is still queued has no start, and is the newest. */
const startOf = (check: Check): number =>
  check.startedAt ?? (check.outcome === "pending" ? Number.MAX_SAFE_INTEGER : 0);

/**
 * A rerun starts after the run that it replaces has ended. Two runs of one name that overlap are
 * separate, as when a workflow runs for both the push and the pull request, and both count.
 */
function replaces(later: Check, earlier: Check): boolean {
  if (earlier.outcome === "cancelled") return true;
  if (earlier.outcome === "pending" && earlier.endedAt === undefined) return false;
  return startOf(later) >= (earlier.endedAt ?? 0);
}

/** The checks that count: every one that no rerun has replaced. */
export function currentChecks({ statusCheckRollup }: PullRequest): Check[] {
  const byName = new Map<string, Check[]>();
  for (const check of statusCheckRollup.map(checkOf).sort((a, b) => startOf(a) - startOf(b))) {
    const kept = (byName.get(check.name) ?? []).filter((earlier) => !replaces(check, earlier));
    byName.set(check.name, [...kept, check]);
  }
  return [...byName.values()].flat();
}
