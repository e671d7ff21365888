import { sentencesOf } from "@anu/documents";
import { anyOf } from "@anu/documents/patterns";
import type { TestRun } from "./evidence/test-runs.ts";
import type { Passage } from "./passages.ts";

const SAYS_TESTS_PASS = anyOf(
  /\b(?:tests?|suite)`? (?:(?:all|are|is|now|still) )*(?:pass|green)/,
  /테스트[가는]? ?(?:모두 )?통과/,
);
const HEDGES = /\b(?:not|should|will|would|must|once|until|if)\b|n't|못|않|해야|예정/i;

/** Whether a report says that tests pass, with a run or in so many words. */
export function claimsPassingTests(passages: Passage[], runs: TestRun[]): boolean {
  if (runs.length > 0)
    return runs.every(({ passed, failed, unrelated }) => (failed > 0 ? unrelated : passed > 0));
  const sentences = passages
    .filter(({ kind }) => kind === "prose")
    .flatMap(({ text }) => sentencesOf(text));
  return sentences.some((sentence) => SAYS_TESTS_PASS.test(sentence) && !HEDGES.test(sentence));
}
