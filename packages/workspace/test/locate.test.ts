import { join } from "node:path";
import { makeFolder, makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { findWorkspace, requireWorkspace } from "../src/index.ts";

const anu = { ".anu/config/gate-config.json": "{}", "src/deep/a.ts": "" };

test("finds the workspace from a subfolder", () => {
  const { root } = makeRepository(anu);
  expect(findWorkspace(join(root, "src/deep")).directory).toBe(join(root, ".anu"));
});

test("a linked worktree shares the main checkout's workspace", () => {
  const { root, git } = makeRepository(anu);
  const linked = join(makeFolder(), "linked");
  git("worktree", "add", linked);
  expect(findWorkspace(join(linked, "src")).directory).toBe(join(root, ".anu"));
});

test("a plain folder is a workspace only with both a config and a memory", () => {
  const config = { "config/gate-config.json": "{}" };
  const whole = makeFolder({ ...config, "memory/a": "" });
  expect(findWorkspace(whole).directory).toBe(whole);
  expect(findWorkspace(makeFolder(config))).toBeUndefined();
});

test("a named folder that is no workspace is an error", () => {
  expect(() => requireWorkspace(makeFolder())).toThrow("not a workspace");
});
