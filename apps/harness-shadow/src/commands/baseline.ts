import {
  baseOption,
  type CommandUnknownOpts,
  counted,
  defineCommand,
  jsonOption,
  positiveNumber,
  withProgress,
} from "@anu/cli-kit";
import { AMOUNTS } from "@anu/review-compare";
import type { BaselineResult } from "@anu/review-compare/baseline";
import { report, runtimeOf, runtimeOption } from "../invocation.ts";

function render(result: BaselineResult): string {
  const { issue, verdict, archived } = result;
  const outcome =
    result.kind === "template"
      ? [
          `Wrote the template ${verdict}. Fill it in from one plain review:`,
          "  - read only the diff, the dev guide and CLAUDE.md;",
          "  - use no project agents, no subagents and no harness skills;",
          "  - note the time and the tokens, or the cost will be unknown.",
        ]
      : [
          `Baseline for ${issue}: ${counted(result.blockers, "blocker")}, ${counted(result.advisories, "advisory", "advisories")} (tokens ${AMOUNTS.tokens(result.tokens)}, duration ${AMOUNTS.duration(result.duration_seconds)}).`,
          `Wrote ${verdict}.`,
        ];
  return [
    ...(archived ? [`Archived the earlier baseline as ${archived}.`] : []),
    ...outcome,
    `Next, run the harness in a new session. Then: anu harness-shadow compare ${issue}`,
  ].join("\n");
}

/** `baseline`: one plain review, before the harness runs. */
export const baseline: CommandUnknownOpts = defineCommand(
  "baseline",
  "get one plain review of the change, before the harness sees it",
  "anu harness-shadow baseline SHOP-12 -- claude",
  "anu harness-shadow baseline SHOP-12    # only a template to fill in",
)
  .argument("<issue>", "the issue's id")
  .argument(
    "[reviewer...]",
    "after --: claude, codex, gemini, or any command that reads a prompt on stdin",
  )
  .addOption(baseOption)
  .option("--dev-guide <file>", "the issue's dev guide (default: the dev-guide.md named for it)")
  .option("--timeout <seconds>", "how long the reviewer may take", positiveNumber, 1800)
  .addOption(runtimeOption)
  .addOption(jsonOption)
  .action(async (issue, reviewer, options) => {
    const { runBaseline } = await import("@anu/review-compare/baseline");
    const result = await withProgress(`Reviewing ${issue}`, () =>
      runBaseline(runtimeOf(options), issue, {
        ...options,
        reviewer,
        timeoutSeconds: options.timeout,
      }),
    );
    report(options, result, render);
  });
