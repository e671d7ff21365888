import { existsSync } from "node:fs";
import { readText } from "@anu/files";
import { maskSecrets } from "@anu/workspace/hook";
import { type Finding, parseVerdict, type Verdict } from "../verdicts/verdict.ts";
import { type Runtime, type Side, shown, verdictFile } from "./layout.ts";

/** A finding that knows which review it is from. */
export interface SidedFinding extends Finding {
  side: Side;
}

/** A verdict and the file that it was read from. */
export interface Review extends Verdict {
  file: string;
  findings: SidedFinding[];
}

const MOST_MEGABYTES = 4;

/** Reads a verdict file. A finding may quote the secret that it is about, which is masked. */
export function readReview(runtime: Runtime, side: Side, path: string): Review {
  const file = shown(runtime, path);
  const verdict = parseVerdict(readText(path, MOST_MEGABYTES), file);
  const findings = verdict.findings.map((finding) => ({
    ...finding,
    side,
    summary: maskSecrets(finding.summary),
  }));
  return { ...verdict, file, findings };
}

/** Whether a verdict is about `issue`. One that names no issue is taken to be. */
export function isAbout(verdict: Verdict, issue: string): boolean {
  return (verdict.issue ?? issue).toLowerCase() === issue.toLowerCase();
}

/** An issue's review: the latest if it names the issue, else the archived one, else the latest anyway. */
export function findReview(runtime: Runtime, side: Side, issue: string): Review | undefined {
  const read = (path: string): Review | undefined =>
    existsSync(path) ? readReview(runtime, side, path) : undefined;
  const latest = read(verdictFile(runtime, side));
  if (latest?.issue && isAbout(latest, issue)) return latest;
  return read(verdictFile(runtime, side, issue)) ?? latest;
}
