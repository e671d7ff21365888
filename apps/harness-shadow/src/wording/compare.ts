import { colour, counted, oneLine } from "@anu/cli-kit";
import { AMOUNTS, type CompareResult } from "@anu/review-compare";

/** An agent reads the summary, so it stays short however large the reviews are. */
const MOST_LISTED = 4;

function line(label: string, items: string[]): string {
  const listed = items.slice(0, MOST_LISTED).map((item) => oneLine(item, 40));
  const more = items.length > MOST_LISTED ? ", …" : "";
  return `  ${label.padEnd(14)} ${items.length}  ${listed.join(", ")}${more}`.trimEnd();
}

function pair({ harness, baseline, score }: CompareResult["both" | "near_misses"][number]): string {
  const ids = (side: string | string[]): string => [side].flat().join("+");
  return `${ids(harness)}≈${ids(baseline)} (${score.toFixed(2)})`;
}

/** One issue's lift, overlap and cost. */
export function describeComparison(result: CompareResult): string {
  const { percent, times, tokens } = AMOUNTS;
  const lift =
    result.lift === null ? "neither review found anything" : `${percent(result.lift)} lift`;
  const perCatch =
    result.extra_catches > 0
      ? `, ${tokens(result.tokens_per_extra_catch)} tokens for each extra catch`
      : "";
  return [
    `${result.issue}: ${colour.bold(lift)} (${result.extra_catches} of ${counted(result.distinct_findings, "finding")} harness-only, ${counted(result.harness_only_blockers, "blocker")})`,
    line("Both", result.both.map(pair)),
    line("Harness only", result.harness_only),
    line("Baseline only", result.baseline_only),
    ...(result.near_misses.length > 0 ? [line("Near misses", result.near_misses.map(pair))] : []),
    result.cost_ratio === null
      ? "Cost: unknown"
      : `Cost: ${times(result.cost_ratio)} the baseline's${perCatch}`,
    `Details: ${result.page}`,
  ].join("\n");
}
