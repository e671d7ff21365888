import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, namesIn } from "@anu/files";
import { isTaskId } from "@anu/tasks/hook";
import { type Runtime, verdictFile } from "../runtime/layout.ts";
import { readReview, type SidedFinding } from "../runtime/reviews.ts";

/** One review by the harness, whether or not it was shadowed. */
export interface HarnessReview {
  issue: string | undefined;
  ranAt: string;
  findings: SidedFinding[];
  /** Why the verdict could not be read. It still counts as a review. */
  problem?: string;
}

function readOne(runtime: Runtime, issue: string | undefined): HarnessReview[] {
  const file = verdictFile(runtime, "harness", issue);
  if (!existsSync(file)) return [];
  const savedAt = statSync(file).mtime.toISOString();
  try {
    const { ranAt = savedAt, findings, ...review } = readReview(runtime, "harness", file);
    return [{ issue: issue ?? review.issue, ranAt, findings }];
  } catch (error) {
    return [{ issue, ranAt: savedAt, findings: [], problem: messageOf(error) }];
  }
}

/** The harness's archived verdicts, and then its latest. */
export function readHarnessHistory(runtime: Runtime): HarnessReview[] {
  const archive = join(runtime.folder, "archive");
  const issues = namesIn(archive).filter(isTaskId);
  return [...issues, undefined].flatMap((issue) => readOne(runtime, issue));
}
