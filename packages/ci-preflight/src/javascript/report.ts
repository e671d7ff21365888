import { readJson } from "@anu/files";
import * as z from "zod";
import type { Failure } from "../result.ts";
import type { Report } from "../runner.ts";

const test = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
});
const testFile = z.object({
  name: z.string(),
  status: z.string(),
  message: z.string().default(""),
  assertionResults: z.array(test),
});
const jsonReport = z.object({ numTotalTests: z.number(), testResults: z.array(testFile) });

function failureOf(name: string, file: string, text: string): Failure {
  const [, afterFile = ""] = text.split(`${file}:`);
  const line = Number.parseInt(afterFile, 10) || undefined;
  const [message = ""] = text.replace(/^.*Test suite failed to run.*/m, "").split(/\n\s+at /);
  return { name, file, line, message };
}

function failuresIn({
  name: file,
  status,
  message,
  assertionResults,
}: z.infer<typeof testFile>): Failure[] {
  const failed = assertionResults.filter((each) => each.status === "failed");
  if (failed.length === 0)
    return status === "failed" ? [failureOf("(the whole file)", file, message)] : [];
  return failed.map(({ ancestorTitles, title, failureMessages }) =>
    failureOf(
      [...ancestorTitles, title].filter(Boolean).join(" > "),
      file,
      failureMessages?.[0] ?? "",
    ),
  );
}

/** Reads jest's JSON report, which vitest writes too. A runner that failed to start leaves none. */
export function readJestReport(file: string): Report {
  const report = readJson(file, jsonReport);
  if (!report) return { failures: [], isMissing: true };
  return { failures: report.testResults.flatMap(failuresIn), tests: report.numTotalTests };
}
