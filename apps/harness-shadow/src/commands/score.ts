import { type CommandUnknownOpts, counted, defineCommand, jsonOption } from "@anu/cli-kit";
import { type ScoreResult, scoreFindings } from "@anu/review-compare";
import { report, runtimeOf, runtimeOption } from "../invocation.ts";

function isoDate(text: string): Date {
  const date = new Date(text);
  if (/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(date.getTime())) return date;
  throw new Error(`--merged-at is "${text}"; write the date as 2025-03-31`);
}

function render({ issue, scored, confirmed, harness_only }: ScoreResult): string {
  return `${issue}: recorded ${counted(scored.length, "score")}. Confirmed so far: ${confirmed ?? 0} of ${counted(harness_only, "harness-only finding")}.`;
}

/** `score`: what the findings turned out to be. */
export const score: CommandUnknownOpts = defineCommand(
  "score",
  "record what findings turned out to be, seven days or more after the merge",
  'anu harness-shadow score SHOP-12 DTS-1=VALID --merged-at 2025-03-31 --evidence "fixed in 3f2a1c9"',
)
  .argument("<issue>", "the issue's id")
  .argument("<scores...>", "ID=VALID, ID=INVALID or ID=UNCERTAIN")
  .option("--evidence <text>", "what shows it: a commit, a ticket or an incident")
  .option(
    "--merged-at <date>",
    "when the change was merged (default: the day of its review)",
    isoDate,
  )
  .addOption(runtimeOption)
  .addOption(jsonOption)
  .action(async (issue, scores, options) => {
    report(options, await scoreFindings(runtimeOf(options), issue, scores, options), render);
  });
