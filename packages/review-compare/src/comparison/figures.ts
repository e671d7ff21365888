import type { Defect } from "../matching/defects.ts";
import type { ShadowRun, StoredFinding } from "../runtime/shadow-runs.ts";

/** What one issue's two reviews come to. A figure that cannot be computed is `null`. */
export interface Comparison {
  issue: string;
  both: { harness: string[]; baseline: string[]; score: number }[];
  harness_only: string[];
  baseline_only: string[];
  harness_only_blockers: number;
  /** Defects, each counted once however many findings report it. */
  distinct_findings: number;
  extra_catches: number;
  lift: number | null;
  cost_ratio: number | null;
  tokens_per_extra_catch: number | null;
}

/** A quotient rounded to `digits` places, or `null` if a part is unknown or the divisor is zero. */
export function ratio(
  top: number | undefined,
  bottom: number | undefined,
  digits = 3,
): number | null {
  return top === undefined || !bottom ? null : Number((top / bottom).toFixed(digits));
}

/** A run's defects, by who found them. */
export function overlapOf({
  defects,
}: ShadowRun): Record<"both" | "harnessOnly" | "baselineOnly", Defect<StoredFinding>[]> {
  return {
    both: defects.filter(({ harness, baseline }) => harness.length > 0 && baseline.length > 0),
    harnessOnly: defects.filter(({ baseline }) => baseline.length === 0),
    baselineOnly: defects.filter(({ harness }) => harness.length === 0),
  };
}

/** The tokens that the harness spent beyond the baseline's, if both are known. */
export function extraTokens({ harness, baseline }: ShadowRun): number | undefined {
  return harness.tokens && baseline.tokens ? harness.tokens - baseline.tokens : undefined;
}

/** The findings' ids. */
export function idsOf(findings: { id: string }[]): string[] {
  return findings.map(({ id }) => id);
}

/** Works out a run's overlap, lift and cost. */
export function comparisonOf(run: ShadowRun): Comparison {
  const { both, harnessOnly, baselineOnly } = overlapOf(run);
  return {
    issue: run.issue,
    both: both.map(({ harness, baseline, score }) => ({
      harness: idsOf(harness),
      baseline: idsOf(baseline),
      score,
    })),
    harness_only: harnessOnly.flatMap(({ harness }) => idsOf(harness)),
    baseline_only: baselineOnly.flatMap(({ baseline }) => idsOf(baseline)),
    harness_only_blockers: harnessOnly.filter(({ harness }) =>
      harness.some(({ severity }) => severity === "blocker"),
    ).length,
    distinct_findings: run.defects.length,
    extra_catches: harnessOnly.length,
    lift: ratio(harnessOnly.length, run.defects.length),
    cost_ratio: ratio(run.harness.tokens, run.baseline.tokens, 2),
    tokens_per_extra_catch: ratio(extraTokens(run), harnessOnly.length, 0),
  };
}
