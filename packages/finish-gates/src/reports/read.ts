import { parseMarkdown } from "@anu/documents";
import { findAdmissions } from "./admissions/find.ts";
import { findImages } from "./evidence/images.ts";
import { findResponses, type HttpResponse } from "./evidence/requests.ts";
import { findTestRuns, type TestRun } from "./evidence/test-runs.ts";
import { findImpactReviewed, type ReviewedPath } from "./impact-reviewed.ts";
import { readPassages } from "./passages.ts";
import { findUnresolved } from "./unresolved.ts";

/** What an agent's report says. Nothing in it has been checked against the project. */
export interface Report {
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
export function parseReport(text: string, extraAdmissions: readonly string[] = []): Report {
  const { blocks } = parseMarkdown(text);
  const passages = readPassages(blocks);
  return {
    admissions: findAdmissions(passages, extraAdmissions),
    testRuns: findTestRuns(passages),
    responses: findResponses(passages),
    images: findImages(blocks),
    unresolved: findUnresolved(blocks),
    impactReviewed: findImpactReviewed(blocks),
  };
}
