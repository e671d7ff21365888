import { expect, test } from "vitest";
import { makeProject } from "../project.ts";

const { judge } = makeProject();

test.each([
  ["DENY", "gh pr checks", "gh pr view", "cd src && gh pr checks", "gh pr checks --required"],
  ["DENY", "gh run list", "gh run ls -L1", "gh run list --limit 3", "gh run list --json status"],
  ["DENY", "gh run view 4", "gh api repos/a/b/actions/runs/4", "gh run view 4", "gh run view 4"],
  ["ALLOW", ...["a", "b", "c", "d"].map((name) => `gh pr checks $${name}`)],
  ["ALLOW", ...["a", "b", "c", "d"].map((name) => `git switch ${name} && gh pr checks`)],
  ["ALLOW", ...[1, 2, 3, 4].map((number) => `gh pr checkout ${number} && gh pr checks`)],
  ["ALLOW", ...["a", "b", "c", "d"].map((name) => `gh run list --branch ${name}`)],
  ["ALLOW", ...[1, 2, 3, 4].map((page) => `gh api 'repos/a/b/actions/runs?page=${page}'`)],
])("the fourth read gets %s: %s; %s; %s; %s", (verdict, ...commands) => {
  let reads = [];
  const verdicts = commands.map((command) => {
    const judgement = judge(command, { earlierReads: () => reads });
    reads = judgement.reads ?? reads;
    return judgement.verdict;
  });
  expect(verdicts).toEqual(["ALLOW", "ALLOW", "ALLOW", verdict]);
});
