import { type CommandUnknownOpts, defineCommand, jsonOption } from "@anu/cli-kit";
import { readScorecard } from "@anu/review-compare";
import { report, runtimeOf, runtimeOption } from "../invocation.ts";
import { describeScorecard } from "../wording/scorecard.ts";

/** `scorecard`: the harness's worth over all issues. */
export const scorecard: CommandUnknownOpts = defineCommand(
  "scorecard",
  "Show the lift, false positives and cost over all issues",
  "anu harness-shadow scorecard --json",
)
  .addOption(runtimeOption)
  .addOption(jsonOption)
  .action((options) => report(options, readScorecard(runtimeOf(options)), describeScorecard));
