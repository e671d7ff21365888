import { resolve } from "node:path";
import { readText } from "@anu/files";
import { baselineTemplate } from "../pages/baseline-page.ts";
import { type Runtime, type Side, shown, verdictFile } from "../runtime/layout.ts";
import { findReview, isAbout, type Review, readReview } from "../runtime/reviews.ts";

/** Every pair is scored, so the work grows with the square of this. */
const MOST_FINDINGS = 2000;

/** Reads one side's review of an issue, from `file` or from its usual place, and checks that it is fit to compare. */
export function readInput(runtime: Runtime, side: Side, issue: string, file?: string): Review {
  const review = file ? readReview(runtime, side, resolve(file)) : findReview(runtime, side, issue);
  const command =
    side === "baseline" ? `\`anu harness-shadow baseline ${issue}\`` : "the harness's review";
  const fix = `run ${command}, or name the verdict with --${side}`;
  if (!review)
    throw new Error(`${shown(runtime, verdictFile(runtime, side))}: no such file; ${fix}`);
  if (!isAbout(review, issue)) {
    throw new Error(`${review.file}: is the verdict for ${review.issue}, not ${issue}; ${fix}`);
  }
  const { length } = review.findings;
  if (length > MOST_FINDINGS) {
    throw new Error(
      `${review.file}: has ${length} findings, over the limit of ${MOST_FINDINGS}; split the review`,
    );
  }
  // Read as a review that found nothing, it would give the harness a lift of 100%.
  if (length === 0 && readText(resolve(runtime.root, review.file)) === baselineTemplate(issue)) {
    throw new Error(`${review.file}: is still the empty template; fill it in`);
  }
  return review;
}
