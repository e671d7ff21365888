import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository, writeFiles } from "@anu/test-kit";
import { expect, test } from "vitest";
import { removeWorktree } from "../src/index.ts";

const IGNORED = ".env\n*.sqlite\nnode_modules/\ndist/\ndata/\nhook.json\n";
const LOCAL = ["-c", "protocol.file.allow=always"];

function worktreeOf(repository = makeRepository({ ".gitignore": IGNORED, "a.txt": "a" })) {
  const root = join(makeFolder(), "task");
  repository.git("worktree", "add", "-q", "--detach", root);
  repository.write({ ".env": "PORT=1" });
  const remove = () => removeWorktree({ root, mainRoot: repository.root, ownFiles: ["hook.json"] });
  return { root, remove, git: (...args) => repository.git("-C", root, ...args) };
}

test.each([
  [{ "node_modules/a/index.js": "", "dist/a.js": "", "hook.json": "{}" }, undefined],
  [{ ".env": "PORT=1" }, undefined],
  [{ ".env": "PORT=2" }, "it holds the only copy of .env, which git ignores"],
  [{ "db/dev.sqlite": "rows" }, "it holds the only copy of db/dev.sqlite, which git ignores"],
  [{ "data/in/a.csv": "1" }, "it holds the only copy of data/in/a.csv, which git ignores"],
  [
    { "dist/release.js": "by hand" },
    "it holds the only copy of dist/release.js, which git ignores",
  ],
  [{ "notes.txt": "mine" }, "it has uncommitted changes"],
])("a worktree with %j stays for the reason: %s", async (files, reason) => {
  const { root, remove } = worktreeOf();
  writeFiles(root, files);
  expect([await remove(), existsSync(root)]).toEqual([reason, reason !== undefined]);
});

test.each(["--skip-worktree", "--assume-unchanged"])("an edit under %s keeps it", async (flag) => {
  const { root, remove, git } = worktreeOf();
  git("update-index", flag, "a.txt");
  writeFiles(root, { "a.txt": "edited" });
  expect(await remove()).toBe("it has uncommitted changes to a.txt");
});

test("a submodule keeps it only for what is nowhere else", async () => {
  const repository = makeRepository();
  repository.git(...LOCAL, "submodule", "add", makeRepository({ "b.txt": "b" }).root, "lib");
  repository.commit();
  const [clean, ahead] = [worktreeOf(repository), worktreeOf(repository)].map((worktree) => {
    worktree.git(...LOCAL, "submodule", "update", "--init");
    return worktree;
  });
  ahead.git("-C", "lib", "commit", "--allow-empty", "-m", "Work");
  ahead.git("commit", "-am", "Work");
  expect(await ahead.remove()).toBe("its submodule lib has commits that were not pushed");
  expect([await clean.remove(), existsSync(clean.root)]).toEqual([undefined, false]);
});
