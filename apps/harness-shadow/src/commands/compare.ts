import {
  type CommandUnknownOpts,
  colour,
  counted,
  defineCommand,
  jsonOption,
  oneLine,
  withProgress,
} from "@anu/cli-kit";
import { AMOUNTS, type CompareResult, compareReviews } from "@anu/review-compare";
import { report, runtimeOf, runtimeOption } from "../invocation.ts";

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

function render(result: CompareResult): string {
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

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** `compare`: the overlap, lift and cost of one issue's reviews. */
export const compare: CommandUnknownOpts = defineCommand(
  "compare",
  "match the two reviews' findings, and work out the lift and its cost",
  "anu harness-shadow compare SHOP-12",
  "anu harness-shadow compare SHOP-12 --same REV-3=B-A1 --judge 'claude -p'",
)
  .argument("<issue>", "the issue's id")
  .option("--baseline <file>", "the baseline's verdict, if it is not in its usual place")
  .option("--harness <file>", "the harness's verdict, likewise")
  .option("--same <A=B>", "count two findings as one; remembered, and may be repeated", collect)
  .option("--different <A=B>", "keep two findings apart; likewise", collect)
  .option("--judge <command>", "put each doubtful pair to this shell command, on stdin")
  .addOption(runtimeOption)
  .addOption(jsonOption)
  .action(async (issue, options) => {
    const result = await withProgress(`Comparing the reviews of ${issue}`, () =>
      compareReviews(runtimeOf(options), issue, options),
    );
    report(options, result, render);
  });
