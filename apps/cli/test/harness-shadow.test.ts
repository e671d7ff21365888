import { makeFolder, runBinary } from "@anu/test-kit";
import { expect, test } from "vitest";

const verdict = (tokens, ...items) =>
  `- **Tokens**: ${tokens}\n\n## Blockers\n${items.map((item) => `- ${item}\n`).join("")}`;

test("a comparison is scored and reaches the scorecard, through either binary", async () => {
  const cwd = makeFolder({
    "plain.md": verdict("~30k", "B-1: The cache never expires"),
    "runs/aggregate-verdict.md": verdict(
      "~90k",
      "R-1: Cache entries do not expire",
      "R-2: SQL injection",
    ),
  });
  const run = (...args) =>
    runBinary("anu-harness-shadow", [...args, "--runtime-dir", "runs"], { cwd });
  const { stdout } = await run("compare", "S-1", "--baseline", "plain.md");
  expect(stdout).toMatch(
    /^S-1: 50% lift[\s\S]*3\.0× the baseline's, ~60k tokens for each extra catch/,
  );
  await run("score", "S-1", "R-2=VALID", "--merged-at", "2025-01-01", "--evidence", "incident 4");
  const card = await runBinary(
    "anu",
    ["harness-shadow", "scorecard", "--runtime-dir=runs", "--json"],
    { cwd },
  );
  expect(JSON.parse(card.stdout)).toMatchObject({ confirmed_lift: 0.5, enough_data: false });
});

test("the summary stays short for large reviews", async () => {
  const many = (word) => Array.from({ length: 300 }, (_, index) => `${word}${index} fails`);
  const cwd = makeFolder({
    ".claude/runtime/baseline-verdict.md": verdict("1k", ...many("load")),
    ".claude/runtime/aggregate-verdict.md": verdict("2k", ...many("save"), ...many("load")),
  });
  const { exitCode, stdout } = await runBinary("anu-harness-shadow", ["compare", "S-1"], { cwd });
  expect([exitCode, stdout.length < 900]).toEqual([0, true]);
});

test("baseline stops with guidance where there is no harness", async () => {
  const args = ["harness-shadow", "baseline", "S-1", "--", "sh", "-c", "true"];
  const { exitCode, stderr } = await runBinary("anu", args, { cwd: makeFolder() });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("HARNESS_MODE is not set")]);
});
