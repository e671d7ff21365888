import { comparisonOf, idsOf, overlapOf } from "../comparison/figures.ts";
import type { Defect } from "../matching/defects.ts";
import type { ShadowRun, StoredFinding } from "../runtime/shadow-runs.ts";
import { AMOUNTS } from "./amounts.ts";
import { literal, markdownTable } from "./markdown.ts";

const { percent, times, tokens, duration } = AMOUNTS;

/** A pair of findings that the page lists with its score. */
export interface PairNote {
  harness: StoredFinding;
  baseline: StoredFinding;
  score: number;
}

function participant({ file, ...review }: ShadowRun["harness"]): string {
  return `${literal(file)} (tokens ${tokens(review.tokens)}, duration ${duration(review.duration_seconds)})`;
}

function categoryRow(name: string, defects: Defect<StoredFinding>[]): (string | number)[] {
  const ids = defects.map(({ harness, baseline }) =>
    [harness, baseline].flatMap((side) => idsOf(side).join("+") || []).join("≈"),
  );
  return [name, defects.length, ids.join(", ")];
}

function described(...findings: StoredFinding[]): string {
  const describe = ({ id, severity, location, summary }: StoredFinding): string =>
    `${id} (${severity}${location && `, ${location}`}): ${summary}`;
  return findings.map(describe).join(" + ");
}

/** The page that compares an issue's two reviews. */
export function comparisonPage(run: ShadowRun, nearMisses: PairNote[], warnings: string[]): string {
  const { both, harnessOnly, baselineOnly } = overlapOf(run);
  const figures = comparisonOf(run);
  const issue = literal(run.issue);
  const header = ["Score", "Harness", "Baseline"];
  const findingRows = [...both, ...harnessOnly, ...baselineOnly].map((defect) => [
    defect.score ? defect.score.toFixed(2) : "",
    described(...defect.harness),
    described(...defect.baseline),
  ]);
  const missRows = nearMisses.map(({ harness, baseline, score }) => [
    score.toFixed(2),
    described(harness),
    described(baseline),
  ]);
  const perCatch =
    harnessOnly.length > 0
      ? `${tokens(figures.tokens_per_extra_catch)} tokens for each extra catch`
      : "no extra catch";
  return `# Shadow Comparison — ${issue}
${warnings.map((warning) => `\n> **Warning**: ${literal(warning)}\n`).join("")}
## Participants
- Baseline: ${participant(run.baseline)}
- Harness: ${participant(run.harness)}

## Overlap Matrix
${markdownTable(
  ["Category", "Count", "IDs"],
  [
    categoryRow("Both (same finding)", both),
    categoryRow("Harness only (lift)", harnessOnly),
    categoryRow("Baseline only (miss)", baselineOnly),
  ],
)}

### Findings
${markdownTable(header, findingRows)}

### Near misses
${missRows.length > 0 ? markdownTable(header, missRows) : "None."}

## Lift Score
- **Harness-only findings**: ${harnessOnly.length} / ${run.defects.length} total = **${percent(figures.lift)} lift**
- **Harness-only Blockers**: ${figures.harness_only_blockers}

## Cost Ratio
- Harness tokens: ${tokens(run.harness.tokens)}
- Baseline tokens: ${tokens(run.baseline.tokens)}
- Ratio: ${times(figures.cost_ratio)} cost → ${perCatch}

## Next
- Correct a wrong pair: \`anu harness-shadow compare ${run.issue} --same A=B\`, or \`--different A=B\`.
- Seven days after the merge: \`anu harness-shadow score ${run.issue} ID=VALID --evidence "…"\`.
- Findings in both reviews did not need the harness. Those that are harness-only and VALID are the confirmed lift.
`;
}
