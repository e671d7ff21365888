import { counted } from "@anu/cli-kit";
import type { ScoreResult } from "@anu/review-compare";

/** What was recorded, and how much is confirmed so far. */
export function describeScores({ issue, scored, confirmed, harness_only }: ScoreResult): string {
  return `${issue}: recorded ${counted(scored.length, "score")}. Confirmed so far: ${confirmed ?? 0} of ${counted(harness_only, "harness-only finding")}.`;
}
