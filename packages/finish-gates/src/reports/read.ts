import {
  allBlocks,
  type Block,
  findSections,
  headingLevel,
  parseMarkdown,
  shortened,
} from "@anu/documents";
import { findAdmissions } from "./admissions/find.ts";
import { findImages } from "./evidence/images.ts";
import { findResponses, type HttpResponse } from "./evidence/requests.ts";
import { findTestRuns, type TestRun } from "./evidence/test-runs.ts";
import { findImpactReviewed, type ReviewedPath } from "./impact-reviewed.ts";
import { type Passage, readPassages, sentencesOf } from "./passages.ts";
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

const LONGEST_SUMMARY = 300;

/** The first prose under a "Summary" heading, or else in the report. A short line takes the next along. */
function summaryOf(blocks: readonly Block[]): string {
  const [section] = findSections(blocks, ["summary", "요약"]);
  const opening = allBlocks((section?.blocks ?? blocks).slice(0, 20));
  let summary = "";
  for (const block of opening) {
    if (block.kind !== "paragraph" || headingLevel(block) !== undefined) continue;
    summary += ` ${block.text}`;
    if (summary.length > 60 || /[.!。]$/.test(summary)) break;
  }
  return shortened(summary, LONGEST_SUMMARY);
}

const SAYS_TESTS_PASS =
  /\b(?:tests?|suite)`? (?:(?:all|are|is|now|still) )*(?:pass|green)|테스트[가는]? ?(?:모두 )?통과/i;
const HEDGES = /\b(?:not|should|will|would|must|once|until|if)\b|n't|못|않|해야|예정/i;

function claimsPassingTests(passages: Passage[], runs: TestRun[]): boolean {
  if (runs.length > 0)
    return runs.every(({ passed, failed, unrelated }) => (failed > 0 ? unrelated : passed > 0));
  const sentences = passages
    .filter(({ kind }) => kind === "prose")
    .flatMap(({ text }) => sentencesOf(text));
  return sentences.some((sentence) => SAYS_TESTS_PASS.test(sentence) && !HEDGES.test(sentence));
}

/** Reads a report in Korean or English. `extraAdmissions` are further phrases that count as one. */
export function parseReport(text: string, extraAdmissions: readonly string[] = []): Report {
  const { blocks } = parseMarkdown(text);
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
