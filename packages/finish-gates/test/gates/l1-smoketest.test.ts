import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { l1Smoketest } from "../../src/gates/l1-smoketest.ts";
import { PNG, submissionOf } from "../submit.ts";

/** Model-labelled tasks and reports. */
const cases = ["reports", "more-reports", "hard-reports"].flatMap((name) =>
  readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);

test.each(cases)("$result: $report", async ({ task, report, files, changes, result }) => {
  const images = Object.fromEntries(files.map((file) => [file, PNG]));
  expect(await l1Smoketest.check(submissionOf(task, report, images, changes))).toMatchObject({
    outcome: result,
  });
});

test.each([
  ["a fresh image", { "a.png": PNG }, -60_000, []],
  ["one beside the report", { ".anu/memory/reports/a.png": PNG }, -60_000, []],
  ["an old image", { "a.png": PNG }, 60_000, ["a.png is older than the dispatch"]],
  ["a text file", { "a.png": "a screenshot, honest" }, -60_000, ["a.png is not an image"]],
  ["an empty file", { "a.png": "" }, -60_000, ["a.png is not an image"]],
  ["a folder", { "a.png/b": "" }, -60_000, ["a.png is not an image"]],
])("%s as a screenshot", async (_, files, dispatchedIn, details) => {
  const submission = submissionOf("Fix the login screen.", "![after](a.png)", files);
  const finding = await l1Smoketest.check({ ...submission, startedAt: Date.now() + dispatchedIn });
  expect(finding).toMatchObject({ outcome: details.length > 0 ? "FAIL" : "PASS", details });
});
