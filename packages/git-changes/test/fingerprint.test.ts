import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository, workspaceFiles, writeFiles } from "@anu/test-kit";
import { expect, test } from "vitest";
import { changedBetween, listFiles, takeFingerprint } from "../src/index.ts";

test("a fingerprint follows the files, and not what is staged or committed", async () => {
  const repository = makeRepository({
    "app/a": "a",
    "app/b": "b",
    "app/c": "c",
    "app/d/e": "e",
    "app/run": "run",
  });
  const root = join(repository.root, "app");
  const before = await takeFingerprint({ root });
  for (const path of ["b", "c", "d"]) rmSync(join(root, path), { recursive: true });
  writeFiles(root, { a: "A", "c/새": "folder now", d: "file now", ...workspaceFiles() });
  chmodSync(join(root, "run"), 0o755);
  const objects = repository.git("count-objects");
  const after = await takeFingerprint({ root });

  expect(changedBetween(before, after)).toEqual(["a", "b", "c", "c/새", "d", "d/e", "run"]);
  expect(after.tree).not.toBe(before.tree);
  expect(repository.git("count-objects")).toBe(objects);
  expect(repository.git("diff", "--cached")).toBe("");
  repository.commit({ outside: "" });
  expect(await takeFingerprint({ root })).toEqual(after);
});

test("files are listed and hashed alike with and without a repository", async () => {
  const files = { ".gitignore": "dist\n", "dist/a": "", "b c/한글": "b", "node_modules/c": "" };
  const repository = makeRepository({ gone: "" });
  repository.write(files);
  rmSync(join(repository.root, "gone"));
  const folder = { root: makeFolder(files) };
  expect(await listFiles(folder)).toEqual([".gitignore", "b c/한글"]);
  expect(await listFiles(repository)).toEqual(await listFiles(folder));
  expect(await takeFingerprint(repository)).toEqual(await takeFingerprint(folder));
});
