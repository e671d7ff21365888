import { readJson } from "@anu/files";
import * as z from "zod";
import type { Failure, TestResult } from "../result.ts";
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

function testsIn({ name: file, assertionResults }: z.infer<typeof testFile>): TestResult[] {
  return assertionResults.map(({ ancestorTitles, title, status, failureMessages }) => {
    const name = [...ancestorTitles, title].filter(Boolean).join(" > ");
    if (status !== "failed")
      return { file, name, status: status === "passed" ? status : "skipped" };
    const { line, message } = failureOf(name, file, failureMessages?.[0] ?? "");
    return { file, name, status, message, failedAt: line };
  });
}

/** Reads jest's JSON report, which vitest writes too. A runner that failed to start leaves none. */
export function readJestReport(file: string): Report {
  const report = readJson(file, jsonReport);
  if (!report) return { endedEarly: true };
  const unloaded = report.testResults
    .filter((each) => each.status === "failed" && each.assertionResults.length === 0)
    .map(({ name, message }) => ({ file: name, message: failureOf("", name, message).message }));
  return { tests: report.testResults.flatMap(testsIn), unloaded };
}
