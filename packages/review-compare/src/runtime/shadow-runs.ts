import { namesIn, readJson, writeJson } from "@anu/files";
import * as z from "zod";
import { SCORES } from "../verdicts/scores.ts";
import { checkIssue, metricsPath, type Runtime, SIDES } from "./layout.ts";

/** Ids are reused when a review is run again, so a finding is known by its words too. */
const reference = z.object({ side: z.enum(SIDES), id: z.string(), summary: z.string() });
const finding = z.object({
  ...reference.shape,
  severity: z.enum(["blocker", "advisory"]),
  location: z.string(),
  /** The score in the verdict file itself. */
  score: z.enum(SCORES).optional(),
});
const review = z.object({
  file: z.string(),
  ran_at: z.string().optional(),
  tokens: z.number().optional(),
  duration_seconds: z.number().optional(),
});

const shadowRun = z.looseObject({
  schema: z.literal("anu.shadow-run.v1"),
  issue: z.string(),
  /** When the reviews were first compared. */
  compared_at: z.string(),
  harness: review,
  baseline: review,
  defects: z.array(
    z.object({ harness: z.array(finding), baseline: z.array(finding), score: z.number() }),
  ),
  rulings: z.array(
    z.object({
      pair: z.tuple([reference, reference]),
      same: z.boolean(),
      by: z.enum(["operator", "judge"]),
    }),
  ),
  scores: z.array(
    z.object({
      finding: reference,
      score: z.enum(SCORES),
      evidence: z.string().optional(),
      merged_at: z.string().optional(),
      scored_at: z.string(),
    }),
  ),
});

/** All that is known of one issue's shadow run. The pages are made from it. */
export type ShadowRun = z.infer<typeof shadowRun>;
/** A finding as a shadow run stores it. */
export type StoredFinding = z.infer<typeof finding>;
/** What a ruling or a score knows its finding by. */
export type Reference = z.infer<typeof reference>;

/** The part of a finding that tells it from all others. */
export function referenceTo({ side, id, summary }: Reference): Reference {
  return { side, id, summary };
}

/** Whether two references are to one finding. */
export function isSameFinding(a: Reference, b: Reference): boolean {
  return a.id === b.id && a.side === b.side && a.summary === b.summary;
}

const FOLDER = "shadow-runs";

function runFile(runtime: Runtime, issue: string): string {
  return metricsPath(runtime, FOLDER, `${checkIssue(issue)}.json`);
}

/** An issue's shadow run, if its reviews have been compared. */
export function readShadowRun(runtime: Runtime, issue: string): ShadowRun | undefined {
  return readJson(runFile(runtime, issue), shadowRun);
}

/** Every shadow run, the oldest first. */
export function readShadowRuns(runtime: Runtime): ShadowRun[] {
  const folder = metricsPath(runtime, FOLDER);
  return namesIn(folder)
    .filter((name) => /^[^.].*\.json$/.test(name))
    .flatMap((name) => readJson(metricsPath(runtime, FOLDER, name), shadowRun) ?? [])
    .sort((a, b) => Date.parse(reviewedAt(a)) - Date.parse(reviewedAt(b)));
}

/** When the harness reviewed the issue, as near as is known. */
export function reviewedAt(run: ShadowRun): string {
  return run.harness.ran_at ?? run.compared_at;
}

/** Stores an issue's shadow run. */
export function writeShadowRun(runtime: Runtime, run: ShadowRun): void {
  writeJson(runFile(runtime, run.issue), run);
}
