import { writeText } from "@anu/files";
import { type Matching, matchFindings } from "../matching/match.ts";
import { comparisonPage, type PairNote } from "../pages/comparison-page.ts";
import { comparisonFile, type Runtime, shown } from "../runtime/layout.ts";
import type { Review, SidedFinding } from "../runtime/reviews.ts";
import { readShadowRun, type ShadowRun, type StoredFinding } from "../runtime/shadow-runs.ts";
import { updateShadowRun } from "../scorecard/update.ts";
import { fairnessWarnings } from "./fairness.ts";
import { type Comparison, comparisonOf } from "./figures.ts";
import { readInput } from "./inputs.ts";
import { askJudge } from "./judge.ts";
import { readCorrection, rulingsOn, type StoredRuling, withRulings } from "./rulings.ts";

/** What to compare, and how to correct the matching. */
export interface CompareOptions {
  /** Verdict files, where they are not in their usual places. */
  harness?: string;
  baseline?: string;
  /** Pairs of ids, each written `A=B`. They are remembered for later runs. */
  same?: string[];
  different?: string[];
  /** A shell command that decides the doubtful pairs. */
  judge?: string;
  now?: Date;
}

/** A comparison, with the pairs that just failed to match and the page that tells all. */
export interface CompareResult extends Comparison {
  near_misses: { harness: string; baseline: string; score: number }[];
  warnings: string[];
  page: string;
}

const rounded = (score: number): number => Number(score.toFixed(2));

function storedFinding({ agent: _, ...finding }: SidedFinding): StoredFinding {
  return finding;
}

function storedReview({ file, ranAt, tokens, durationSeconds }: Review): ShadowRun["harness"] {
  return { file, ran_at: ranAt, tokens, duration_seconds: durationSeconds };
}

/** Compares an issue's two reviews, and writes its page and its entry on the scorecard. */
export async function compareReviews(
  runtime: Runtime,
  given: string,
  { same = [], different = [], judge, now = new Date(), ...files }: CompareOptions = {},
): Promise<CompareResult> {
  const harness = readInput(runtime, "harness", given, files.harness);
  const baseline = readInput(runtime, "baseline", given, files.baseline);
  // The files' spelling, so that `shop-12` makes no second entry beside `SHOP-12`.
  const issue = harness.issue ?? baseline.issue ?? given;
  const page = comparisonFile(runtime, issue);
  const findings = [...harness.findings, ...baseline.findings];
  const match = (rulings: StoredRuling[]): Matching<SidedFinding> =>
    matchFindings(harness.findings, baseline.findings, { rulings: rulingsOn(findings, rulings) });

  const added = [
    ...same.map((pair) => readCorrection(findings, pair, true)),
    ...different.map((pair) => readCorrection(findings, pair, false)),
  ];
  if (judge) {
    const { doubtful } = match(withRulings(readShadowRun(runtime, issue)?.rulings ?? [], added));
    for (const pair of doubtful) added.push(await askJudge(judge, pair));
  }

  const unfairness = await fairnessWarnings(runtime, harness, baseline);
  return updateShadowRun(runtime, issue, (earlier) => {
    const rulings = withRulings(earlier?.rulings ?? [], added);
    const { defects, doubtful } = match(rulings);
    const run: ShadowRun = {
      schema: "anu.shadow-run.v1",
      issue,
      compared_at: now.toISOString(),
      scores: [],
      ...earlier,
      harness: storedReview(harness),
      baseline: storedReview(baseline),
      defects: defects.map((defect) => ({
        harness: defect.harness.map(storedFinding),
        baseline: defect.baseline.map(storedFinding),
        score: rounded(defect.score),
      })),
      rulings,
    };
    const stale = rulings.length - rulingsOn(findings, rulings).length;
    const warnings = [
      ...harness.warnings,
      ...baseline.warnings,
      ...unfairness,
      ...[harness, baseline]
        .filter(({ tokens }) => tokens === undefined)
        .map(({ file }) => `${file} gives no token count such as ~85k, so the cost is unknown`),
      ...(stale > 0 ? [`corrections set aside because a finding's words changed: ${stale}`] : []),
    ];
    const nearMisses: PairNote[] = doubtful.filter(({ matched }) => !matched);
    writeText(page, comparisonPage(run, nearMisses, warnings));
    const near_misses = nearMisses.map((pair) => ({
      harness: pair.harness.id,
      baseline: pair.baseline.id,
      score: rounded(pair.score),
    }));
    return {
      run,
      result: { ...comparisonOf(run), near_misses, warnings, page: shown(runtime, page) },
    };
  });
}
