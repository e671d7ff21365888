import { parseMarkdown } from "@anu/documents";
import { findAdmissions } from "./admissions/find.ts";
import { claimsPassingTests } from "./claims.ts";
import { findImages } from "./evidence/images.ts";
import { findResponses, type HttpResponse } from "./evidence/requests.ts";
import { findTestRuns, type TestRun } from "./evidence/test-runs.ts";
import { findImpactReviewed, type ReviewedPath } from "./impact-reviewed.ts";
import { readPassages } from "./passages.ts";
import { summaryOf } from "./summary.ts";
import { findUnresolved } from "./unresolved.ts";

/** What an agent's report says. Nothing in it has been checked against the project. */
export interface Report {
  /** Its opening words, on one line. */
  summary: string;
  /** Whether it says that tests pass, with a run or in so many words, and owns up to no failure. */
  claimsPassingTests: boolean;
  /** The sentences that admit that the work was not tried. */
  admissions: string[];
  /** The last run of each suite. */
  testRuns: TestRun[];
  responses: HttpResponse[];
  /** For each image that is cited, the paths that the citation may mean, likeliest first. */
  images: string[][];
  /** The unresolved items that are in scope. */
  unresolved: string[];
  impactReviewed: ReviewedPath[];
}

/** Reads a report in Korean or English. `extraAdmissions` are further phrases that count as one. */
export function parseReport(
  text: string,
  extraAdmissions: readonly string[] = [],
  file = "the report",
): Report {
  const { blocks } = parseMarkdown(text, file);
  const passages = readPassages(blocks);
  const testRuns = findTestRuns(passages);
  return {
    summary: summaryOf(blocks),
    claimsPassingTests: claimsPassingTests(passages, testRuns),
    admissions: findAdmissions(passages, extraAdmissions),
    testRuns,
    responses: findResponses(passages),
    images: findImages(blocks),
    unresolved: findUnresolved(blocks),
    impactReviewed: findImpactReviewed(blocks),
  };
}
