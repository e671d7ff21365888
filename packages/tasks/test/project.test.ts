import { join } from "node:path";
import { makeFolder, makeRepository, workspaceFiles } from "@anu/test-kit";
import { findWorkspace, updateRegistry, workspaceAt } from "@anu/workspace";
import { expect, onTestFinished, test } from "vitest";
import { locateProject } from "../src/project.ts";

function rootFrom(folder: string): string {
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return locateProject({ workspace: findWorkspace(".") }).root;
}

test("the root is the folder that holds .anu, in this worktree, or else the top of the work tree", () => {
  const { root, git } = makeRepository({
    "app/.anu/config/gate-config.json": "{}",
    "app/src/a": "",
    "other/b": "",
  });
  const linked = join(makeFolder(), "linked");
  git("worktree", "add", linked);
  expect(rootFrom(join(root, "app/src"))).toBe(join(root, "app"));
  expect(rootFrom(join(linked, "app/src"))).toBe(join(linked, "app"));
  expect(rootFrom(join(root, "other"))).toBe(root);
});

test("flags win over a task's record, unless the record is to win", async () => {
  const [recorded, named] = [makeFolder(), makeFolder()];
  const workspace = workspaceAt(join(makeFolder(workspaceFiles()), ".anu"));
  await updateRegistry(workspace, (_, patch) =>
    patch("t", { status: "running", project_root: recorded, base: "abc" }),
  );
  const choice = { workspace, taskId: "t", projectRoot: named, base: "HEAD" };
  expect(locateProject(choice)).toMatchObject({ root: named, base: "HEAD" });
  expect(locateProject({ ...choice, recordWins: true })).toMatchObject({
    root: recorded,
    base: undefined,
    start: { base: "abc" },
  });
});
