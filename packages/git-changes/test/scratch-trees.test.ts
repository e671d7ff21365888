import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, makeFolder, makeRepository, writeFiles } from "@anu/test-kit";
import { expect, test, vi } from "vitest";
import {
  clearAbandonedTrees,
  listFiles,
  readChange,
  recordStart,
  withScratchTrees,
} from "../src/index.ts";

const gitIn = (cwd, ...args) =>
  execFileSync("git", args, { cwd, env: cleanEnvironment(), encoding: "utf8" }).trim();

/** Every file below a folder, with its text. */
function contentsOf(root, skip = /^\.git\//) {
  const paths = readdirSync(root, { recursive: true }).filter(
    (path) => !skip.test(path) && statSync(join(root, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}

async function inTree(request, recipe, look = ({ root }) => contentsOf(root)) {
  return withScratchTrees(await readChange(request), async (trees) =>
    look(await trees.make(recipe)),
  );
}

function changedProject() {
  const repository = makeRepository({
    "code.js": "old",
    "gone.js": "gone",
    "a.test.js": "old test",
  });
  rmSync(join(repository.root, "gone.js"));
  repository.git("mv", "a.test.js", "a.txt");
  repository.write({ "code.js": "new", "b.test.js": "new test" });
  return repository;
}

const TESTS = ["a.test.js", "b.test.js"];

test.each([
  [{ code: "old" }, { "code.js": "old", "gone.js": "gone", "a.test.js": "old test" }],
  [{ code: "new" }, { "code.js": "new", "a.txt": "old test", "b.test.js": "new test" }],
  [
    { code: "new", except: TESTS },
    { "code.js": "new", "a.txt": "old test", "a.test.js": "old test" },
  ],
  [
    { code: "old", except: TESTS, written: new Map([["code.js", "mixed"]]) },
    { "code.js": "mixed", "gone.js": "gone", "b.test.js": "new test" },
  ],
])("makes the tree %j", async (recipe, expected) => {
  expect(await inTree(changedProject(), recipe)).toEqual(expected);
});

test("a test that asks git, or commits, leaves the user's repository as it was", async () => {
  const { root, git, commit, write } = makeRepository({ "a.txt": "1" });
  git("tag", "-a", "v1", "-m", "One");
  commit({ "a.txt": "2" });
  write({ "a.txt": "3" });
  git("stash");
  write({ "a.txt": "4" });
  const before = contentsOf(root, /^$/);
  const copy = await inTree({ root, base: "HEAD~1" }, { code: "old" }, (tree) => {
    expect(gitIn(tree.root, "describe", "--dirty")).toBe("v1");
    expect(gitIn(tree.root, "rev-parse", "--show-toplevel")).toBe(tree.root);
    writeFiles(tree.root, { "a.txt": "5" });
    gitIn(tree.root, "commit", "-am", "Scratch");
    return tree.root;
  });
  expect(contentsOf(root, /^$/)).toEqual(before);
  expect(existsSync(copy)).toBe(false);
});

test("a project in a subfolder has its siblings beside it, in the same version", async () => {
  const { root, write } = makeRepository({ "app/a.js": "old", "shared/b.js": "old" });
  write({ "app/a.js": "new", "shared/b.js": "new" });
  const look = (tree) => contentsOf(join(tree.root, ".."));
  const project = { root: join(root, "app") };
  expect(await inTree(project, { code: "old" }, look)).toEqual({
    "app/a.js": "old",
    "shared/b.js": "old",
  });
  expect(await inTree(project, { code: "new", except: ["a.js"] }, look)).toEqual({
    "app/a.js": "old",
    "shared/b.js": "new",
  });
});

test("a task's base holds the edits from before the task", async () => {
  const { root, write } = makeRepository({ "a.js": "committed" });
  write({ "a.js": "before", "b.js": "before" });
  const start = await recordStart({ root });
  write({ "a.js": "task", "c.js": "task" });
  expect(await inTree({ root, start }, { code: "old" })).toEqual({
    "a.js": "before",
    "b.js": "before",
  });
});

test("the base of a repository with no commits is empty", async () => {
  const root = makeFolder({ "a.js": "new" });
  gitIn(root, "init", "--quiet");
  expect(await inTree({ root }, { code: "old" })).toEqual({});
  expect(await inTree({ root }, { code: "new" }, listFiles)).toEqual(["a.js"]);
});

test("a submodule is there, at its old commit in the base", async () => {
  const library = makeRepository({ "lib.js": "old" });
  const { root, git, commit, write } = makeRepository();
  git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "vendor");
  commit();
  expect(await inTree({ root }, { code: "old" })).toMatchObject({ "vendor/lib.js": "old" });
  write({ "vendor/lib.js": "new" });
  gitIn(join(root, "vendor"), "commit", "-am", "Newer");
  expect(await inTree({ root }, { code: "new" })).toMatchObject({ "vendor/lib.js": "new" });
  expect(await inTree({ root }, { code: "old" })).toMatchObject({ "vendor/lib.js": "old" });
});

test("ignored files come along, but not dependencies, nor to the base what the change built", async () => {
  const ignore = { ".gitignore": "dist\nnode_modules\n.env\n_version.py\n*.so\n" };
  const { root, write } = makeRepository({ ...ignore, "fast.c": "old" });
  const needed = { ".env": "A=1", "_version.py": "1" };
  const built = { "dist/index.js": "new", "fast.linux.so": "new" };
  write({ ...needed, ...built, "fast.c": "new", "node_modules/a/index.js": "" });
  expect(await inTree({ root }, { code: "new" })).toEqual({
    ...ignore,
    ...needed,
    ...built,
    "fast.c": "new",
  });
  await inTree({ root }, { code: "old" }, (tree) => {
    expect(contentsOf(tree.root)).toEqual({ ...ignore, ...needed, "fast.c": "old" });
    expect(tree.leftOut).toEqual(["dist", "fast.linux.so"]);
  });
});

test("modes, links and a file that became a folder are as they were", async () => {
  const { root, commit, write } = makeRepository({ "run.sh": "#!/bin/sh", a: "file", b: "b" });
  symlinkSync("run.sh", join(root, "link"));
  symlinkSync(join(root, "b"), join(root, "absolute"));
  commit();
  for (const path of ["run.sh", "link", "a"]) rmSync(join(root, path));
  write({ "a/inner": "inner" });
  await inTree({ root }, { code: "old" }, (tree) => {
    expect(statSync(join(tree.root, "run.sh")).mode & 0o100).toBe(0o100);
    expect(realpathSync(join(tree.root, "link"))).toBe(join(tree.root, "run.sh"));
    expect(realpathSync(join(tree.root, "absolute"))).toBe(join(tree.root, "b"));
    expect(readFileSync(join(tree.root, "a"), "utf8")).toBe("file");
  });
});

test("the base keeps its identity while the change grows, and not when it moves", async () => {
  const { root, write, commit } = makeRepository({
    ".gitignore": ".env",
    "a.js": "1",
    "b.js": "1",
  });
  const identify = async () =>
    withScratchTrees(await readChange({ root }), (trees) => trees.identifyBase());
  write({ "a.js": "2" });
  const first = await identify();
  write({ "b.js": "2", "c.js": "2" });
  expect(await identify()).toBe(first);
  write({ ".env": "A=1" });
  const second = await identify();
  commit();
  expect(new Set([first, second, await identify()]).size).toBe(3);
});

test("a later run clears the trees of a killed process, and not those of a live one", async () => {
  const { root } = changedProject();
  const temporary = makeFolder();
  const script = `
    import { readChange, withScratchTrees } from ${JSON.stringify(join(import.meta.dirname, "../src/index.ts"))};
    await withScratchTrees(await readChange({ root: ${JSON.stringify(root)} }), async (trees) => {
      console.log((await trees.make({ code: "old" })).root);
      await new Promise((resolve) => setTimeout(resolve, 60_000));
    });`;
  const flags = [
    "--conditions=@anu/source",
    "--import=tsx",
    "--input-type=module",
    "--eval",
    script,
  ];
  const before = contentsOf(root, /^$/);
  const child = spawn(process.execPath, flags, { env: { ...process.env, TMPDIR: temporary } });
  const tree = String(await once(child.stdout, "data")).trim();
  vi.stubEnv("TMPDIR", temporary);
  await clearAbandonedTrees();
  expect(existsSync(tree)).toBe(true);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(contentsOf(root, /^$/)).toEqual(before);
  await clearAbandonedTrees();
  expect(readdirSync(temporary).filter((name) => name.startsWith("anu-"))).toEqual([]);
});
