import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository, workspaceFiles, writeFiles } from "@anu/test-kit";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readChange, readOldContents, recordStart, touchedPaths } from "../src/index.ts";
import { changed } from "./changed.ts";

test("a change holds commits, staged, unstaged and untracked files, renames and deletions", async () => {
  const { root, git, write, commit } = makeRepository({
    a: "a",
    b: "b",
    c: "c",
    gone: "gone",
    old: "moved",
    same: "same",
  });
  git("switch", "-c", "work");
  commit({ a: "a2" });
  write({ b: "b2" });
  git("add", "b");
  write({ c: "c2", "새 폴더/한 글.ts": "new", same: "same", empty: "" });
  rmSync(join(root, "gone"));
  renameSync(join(root, "old"), join(root, "new"));
  const index = readFileSync(join(root, ".git/index"));

  expect(await changed({ root })).toEqual([
    "modified a",
    "modified b",
    "modified c",
    "added empty",
    "deleted gone",
    "renamed new",
    "added 새 폴더/한 글.ts",
  ]);
  expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  const change = await readChange({ root });
  expect(touchedPaths(change)).toContain("old");
  const contents = await readOldContents(root, change.files);
  expect([...contents].join(" ")).toBe("a,a b,b c,c gone,gone new,moved");
});

test("ANU's files, installed packages and worktrees are no part of it, but a nested repository is", async () => {
  const { root, git, write } = makeRepository(workspaceFiles());
  write({
    ...workspaceFiles({ version: 1 }),
    "memory/a.md": "",
    "memory.ts": "",
    "node_modules/a/b.js": "",
    "inner/a": "",
  });
  git("init", "inner");
  git("worktree", "add", "--quiet", "elsewhere");
  expect(await changed({ root, ownPaths: [join(root, "memory")] })).toEqual([
    "added inner/a",
    "added memory.ts",
  ]);
});

test("edits from before the task are left out, and are what later edits are compared with", async () => {
  const { root, write, commit } = makeRepository({ a: "a", b: "b", c: "c" });
  write({ a: "earlier", b: "earlier", untracked: "earlier" });
  rmSync(join(root, "c"));
  const start = await recordStart({ root });
  expect(await changed({ root, start })).toEqual([]);

  commit({ b: "later" });
  const { files } = await readChange({ root, start });
  expect([...(await readOldContents(root, files))].join(" ")).toBe("b,earlier");
});

test("a subfolder has its own paths and its own change", async () => {
  const repository = makeRepository({ "app/a": "a", "other/b": "b" });
  const root = join(repository.root, "app");
  repository.write({ "app/earlier": "earlier" });
  const start = await recordStart({ root });
  repository.write({ "app/a": "a2", "app/new": "new", "other/b": "b2" });
  expect(await changed({ root, start })).toEqual(["modified a", "added new"]);
});

test("a linked worktree is read, whatever repository a git hook points at", async () => {
  const main = makeRepository({ a: "a" });
  const root = join(makeFolder(), "linked");
  main.git("worktree", "add", "-b", "work", root);
  writeFiles(root, { a: "a2" });
  vi.stubEnv("GIT_DIR", join(makeRepository().root, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", "missing");
  expect(await changed({ root })).toEqual(["modified a"]);
});

test.each(["sha1", "sha256"])("with no commits in %s, every file is new", async (format) => {
  const root = makeFolder({ a: "a" });
  makeRepository().git("init", `--object-format=${format}`, root);
  symlinkSync("loop", join(root, "loop"));
  expect(await changed({ root })).toEqual(["added a", "added loop"]);
  expect(await changed({ root, start: await recordStart({ root }) })).toEqual([]);
});

test("a shallow clone that does not reach the default branch says so", async () => {
  const origin = makeRepository({ a: "a" });
  origin.git("switch", "-c", "work");
  origin.commit({ a: "a2" });
  origin.git("switch", "main");
  const root = makeFolder();
  origin.git(
    "clone",
    "--depth=1",
    "--no-single-branch",
    "--branch=work",
    `file://${origin.root}`,
    root,
  );
  expect(await readChange({ root })).toMatchObject({
    baseSource: "head",
    warnings: [expect.stringContaining("shallow")],
  });
  expect(await changed({ root, base: "origin/main" })).toEqual(["modified a"]);
  await expect(readChange({ root, base: "HEAD~1" })).rejects.toThrow("git fetch --unshallow");
});

test.each([
  ["work", [expect.stringContaining("shallow")]],
  ["main", []],
])(
  "a shallow clone of the branch %s alone warns unless that is the default",
  async (branch, warnings) => {
    const origin = makeRepository({ a: "a" });
    origin.git("switch", "-c", "work");
    origin.commit({ a: "a2" });
    origin.git("switch", "main");
    const root = makeFolder();
    origin.git("clone", "--depth=1", `--branch=${branch}`, `file://${origin.root}`, root);
    expect(await readChange({ root })).toMatchObject({ files: [], warnings });
  },
);

test("no repository, no folder and an unknown base are errors that name the cause", async () => {
  await expect(readChange({ root: makeFolder() })).rejects.toThrow("not in a git repository");
  await expect(readChange({ root: join(makeFolder(), "no") })).rejects.toThrow("no such folder");
  const { root } = makeRepository();
  for (const base of ["nope", "--all", "", "f".repeat(40)]) {
    await expect(readChange({ root, base })).rejects.toThrow("is not a commit here");
  }
});

test("a project in an ignored folder is not taken for an unchanged one", async () => {
  const { root } = makeRepository({
    ".gitignore": "scratch/\n",
    "scratch/app/a": "a",
    "kept/a": "a",
  });
  expect((await readChange({ root: join(root, "scratch/app") })).warnings).toEqual([
    expect.stringContaining("ignores"),
  ]);
  expect((await readChange({ root: join(root, "kept") })).warnings).toEqual([]);
});

test("whatever is staged or committed on the way, the change is what differs from the start", async () => {
  const step = fc.record({
    path: fc.constantFrom("a", "b c", "폴더/d", '"e"\n', "-f", "*"),
    content: fc.constantFrom("", "one", "two", undefined),
    keep: fc.constantFrom("edited", "staged", "committed"),
  });
  const steps = fc.array(step, { maxLength: 5 });
  const property = fc.asyncProperty(steps, steps, async (earlier, later) => {
    const { root, git, write, commit } = makeRepository();
    const contents = new Map();
    const apply = ({ path, content, keep }) => {
      contents.set(path, content);
      if (content === undefined) rmSync(join(root, path), { force: true });
      else write({ [path]: content });
      if (keep === "staged") git("add", "--all");
      if (keep === "committed") commit();
    };
    earlier.forEach(apply);
    const before = new Map(contents);
    const start = await recordStart({ root });
    later.forEach(apply);
    const expected = [...contents.keys()].filter((path) => contents.get(path) !== before.get(path));
    expect(touchedPaths(await readChange({ root, start })).sort()).toEqual(expected.sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
