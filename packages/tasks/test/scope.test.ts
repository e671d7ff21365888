import { workspaceAt } from "@anu/workspace";
import { expect, test } from "vitest";
import { scopeMatcher } from "../src/scope.ts";

const task = { taskId: "task-5+1", projectRoot: "/repo", workspace: workspaceAt("/repo/.anu") };
const judge = scopeMatcher(
  {
    paths: [
      "src/**",
      "!src/vendor",
      "./docs/",
      "lib",
      "/README.md",
      "/data/out/*.csv",
      "app/(shop)/[id]/**",
      "plans/task-XXXX/*.{md,txt}",
      "win\\dir\\a.ts",
      "**/*.snap",
    ],
    forbidden_paths: ["src/secret", "memory/events/**"],
  },
  task,
);

test.each([
  ["src/.env", "allowed"],
  ["/repo/src/a/b.ts", "allowed"],
  ["docs/a/b.md", "allowed"],
  ["lib/a.ts", "allowed"],
  ["README.md", "allowed"],
  ["/data/out/a.csv", "allowed"],
  ["app/(shop)/[id]/page.tsx", "allowed"],
  ["plans/task-5+1/a.md", "allowed"],
  ["win/dir/a.ts", "allowed"],
  [".anu/memory/reports/task-5+1-notes.md", "allowed"],
  [".anu/memory/events/task-5+1.pr-creating", "allowed"],
  [".anu/memory/reports/task-5+1.2.md", "outside"],
  [".anu/memory/reports/task-5+10.md", "outside"],
  [".anu/memory/snapshots/task-5+1.json", "outside"],
  ["library/a.ts", "outside"],
  ["src/vendor/a.ts", "outside"],
  ["src/../package.json", "outside"],
  ["../other/a.snap", "outside"],
  ["src/secret/key.ts", "forbidden"],
  [".anu/memory/events/task-6.done", "forbidden"],
])("%s is %s", (path, kind) => {
  expect(judge(path).kind).toBe(kind);
});

test("with no list of paths, all that is not forbidden is allowed", () => {
  const judge = scopeMatcher({ forbidden_paths: [".github/"] }, task);
  expect([judge("a.ts"), judge(".github/workflows/ci.yml")]).toEqual([
    { kind: "allowed" },
    { kind: "forbidden", pattern: ".github/" },
  ]);
});
