import { statSync } from "node:fs";
import { join } from "node:path";
import { makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { prepareMemory, workspaceAt, writeEvent, writeRecord } from "../src/index.ts";

const record = { schema: "anu.test.v1" };

test.each([
  ["an event", (workspace) => writeEvent(workspace, "test", record)],
  ["a record", (workspace) => writeRecord(workspace, join(workspace.memory, "a/b.json"), record)],
])("the memory that %s makes is private, and git ignores it", (_, write) => {
  const { root, git } = makeRepository();
  const workspace = workspaceAt(join(root, "ops"));
  write(workspace);
  expect(statSync(workspace.memory).mode & 0o777).toBe(0o700);
  expect(git("status", "--short")).toBe("");
});

test.each([
  ["an adopted workspace", "ops", {}],
  ["a workspace with its owner's own rules", ".anu", { ".anu/.gitignore": "memory/logs/\n" }],
])("in %s, only the keys are hidden from git", (_, folder, files) => {
  const { root, git, write } = makeRepository({ ...files, [`${folder}/memory/tasks/a.md`]: "a" });
  write({ [`${folder}/memory/tasks/b.md`]: "b", [`${folder}/memory/keys/a.key`]: "made-up" });
  prepareMemory(workspaceAt(join(root, folder)));
  expect(git("status", "--short")).toBe(`?? ${folder}/memory/tasks/b.md`);
});
