import {
  type CommandUnknownOpts,
  defineCommand,
  jsonOption,
  repeatable,
  withProgress,
} from "@anu/cli-kit";
import { compareReviews } from "@anu/review-compare";
import { report, runtimeOf, runtimeOption } from "../invocation.ts";
import { describeComparison } from "../wording/compare.ts";

/** `compare`: the overlap, lift and cost of one issue's reviews. */
export const compare: CommandUnknownOpts = defineCommand(
  "compare",
  "Match the two reviews' findings, and work out the lift and its cost",
  "anu harness-shadow compare SHOP-12",
  "anu harness-shadow compare SHOP-12 --same REV-3=B-A1 --judge 'claude -p'",
)
  .argument("<issue>", "the issue's id")
  .option("--baseline <file>", "the baseline's verdict, if it is not in its usual place")
  .option("--harness <file>", "the harness's verdict, likewise")
  .option("--same <A=B>", "count two findings as one; remembered, and may be repeated", repeatable)
  .option("--different <A=B>", "keep two findings apart; likewise", repeatable)
  .option("--judge <command>", "put each doubtful pair to this shell command, on stdin")
  .addOption(runtimeOption)
  .addOption(jsonOption)
  .action(async (issue, options) => {
    const result = await withProgress(`Comparing the reviews of ${issue}`, () =>
      compareReviews(runtimeOf(options), issue, options),
    );
    report(options, result, describeComparison);
  });
