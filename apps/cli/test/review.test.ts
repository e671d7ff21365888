import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository, runBinary, workspaceFiles, writeFiles } from "@anu/test-kit";
import { expect, test } from "vitest";

const testOf = (name, check) =>
  `const test = require("node:test");\ntest("${name}", () => require("node:assert").ok(${check}));\n`;

async function dispatched() {
  const repository = makeRepository({
    ...workspaceFiles({ dispatch: { worktrees: makeFolder() } }),
    ".gitignore": ".env\n",
    "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
    "total.js": "exports.total = () => 1;\n",
    "test/total.test.js": testOf("totals", 'require("../total.js").total()'),
    "task-1.md": "# Add a rate\n",
  });
  const cwd = repository.root;
  const anu = async (...args) => (await runBinary("anu", args, { cwd })).stdout;
  const { project_root: worktree, report } = JSON.parse(
    await anu("dispatch", "task-1.md", "--worktree", "--register", "--json"),
  );
  const finish = () => {
    writeFiles(worktree, {
      "rate.js": "exports.rate = 2;\n",
      "test/rate.test.js": testOf("has a rate", 'require("../rate.js").rate'),
    });
    writeFiles("/", { [report]: "Added the rate.\n" });
    return anu("finish", "task-1");
  };
  return { ...repository, worktree, anu, finish };
}

test("the list gives a running agent's last action, without its arguments", async () => {
  const { anu, worktree: cwd } = await dispatched();
  const tool_input = { command: "cd . && git commit -m hunter2 && echo swordfish" };
  await runBinary("anu-hook", [], {
    cwd,
    input: JSON.stringify({ tool_name: "Bash", tool_input, cwd }),
  });
  expect(await anu("status")).toMatch(/task-1 +Add a rate +alive .* last: git commit, echo$/m);
});

test("status reviews a finished task, and sees it merged by hand", async () => {
  const { anu, finish, git } = await dispatched();
  await finish();
  const review = await anu("status", "task-1");
  for (const part of [
    "task-1: ready to land",
    "Add a rate",
    "2 files changed, +3 -0",
    "node --test (2 passed)",
    "Tests added\n  test/rate.test.js:2 has a rate",
    "The report says\n  Added the rate.",
    "anu task land task-1",
  ]) {
    expect(review).toContain(part);
  }
  git("merge", "anu/task-1");
  expect(await anu("status")).toMatch(/task-1 +Add a rate +landed .* on main$/m);
});

test("prune leaves a merged worktree that holds the only copy of a file", async () => {
  const { anu, finish, git, worktree } = await dispatched();
  await finish();
  git("merge", "anu/task-1");
  writeFiles(worktree, { ".env": "PORT=1\n" });
  expect(await anu("prune", "--days", "0")).toContain("it holds the only copy of .env");
  expect(existsSync(join(worktree, ".env"))).toBe(true);
});

test("a task that waits to land is not pruned, and is not ready once its files change", async () => {
  const { anu, finish, worktree } = await dispatched();
  await finish();
  expect(JSON.parse(await anu("prune", "--days", "0", "--json")).task_ids).toEqual([]);
  writeFiles(worktree, { "rate.js": "exports.rate = 0;\n" });
  expect(await anu("status")).toMatch(
    /It cannot land: its files have changed.*changed since done/s,
  );
});
