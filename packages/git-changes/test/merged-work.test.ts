import { makeFolder, makeRepository, writeFiles } from "@anu/test-kit";
import { expect, test } from "vitest";
import { readChange, readOldContents } from "../src/index.ts";
import { changed } from "./changed.ts";

const FILES = { mine: "mine", theirs: "theirs", both: "1\n\n\n\n2\n" };

function divergedBranch() {
  const repository = makeRepository(FILES);
  const { git, commit } = repository;
  const base = git("rev-parse", "HEAD");
  git("branch", "work");
  commit({ theirs: "theirs2", both: "one\n\n\n\n2\n", added: "added" });
  git("switch", "work");
  commit({ mine: "mine2", both: "1\n\n\n\ntwo\n" });
  return { ...repository, base };
}

test.each(["merge", "rebase"])(
  "what a %s brings from the default branch is left out",
  async (verb) => {
    const { root, git, base } = divergedBranch();
    git(verb, "main");
    for (const request of [{ root }, { root, base }, { root, start: { base } }]) {
      expect(await changed(request)).toEqual(["modified both", "modified mine"]);
      const contents = await readOldContents(root, (await readChange(request)).files);
      expect(String(contents.get("both"))).toBe("one\n\n\n\n2\n");
    }
  },
);

test("a named branch that has moved on counts from the fork", async () => {
  const { root } = divergedBranch();
  expect(await changed({ root, base: "main" })).toEqual(["modified both", "modified mine"]);
});

test("a task's commits still count once the default branch has them", async () => {
  const { root, git, base } = divergedBranch();
  git("rebase", "main");
  git("branch", "--force", "main", "work");
  expect(await changed({ root, start: { base } })).toEqual(["modified both", "modified mine"]);
});

test("a named base reaches back into the default branch's own history", async () => {
  const { root, git, commit } = makeRepository(FILES);
  commit({ mine: "mine2" });
  expect(await changed({ root, base: "HEAD~1" })).toEqual(["modified mine"]);
  for (const target of ["--detach", "--create=work"]) {
    git("switch", target);
    expect(await changed({ root, base: "HEAD~1" })).toEqual(["modified mine"]);
  }
});

test.each(["--rebase", "--no-rebase"])(
  "on the default branch, pull %s and push keep the task's work apart",
  async (mode) => {
    const origin = makeRepository(FILES);
    origin.git("config", "receive.denyCurrentBranch", "updateInstead");
    const root = makeFolder();
    origin.git("clone", origin.root, root);
    const git = (...args: string[]) => origin.git("-C", root, ...args);
    const start = { base: git("rev-parse", "HEAD") };
    origin.commit({ theirs: "theirs2" });
    writeFiles(root, { mine: "mine2" });
    git("commit", "--all", "--message=Mine");
    git("pull", mode);
    expect(await changed({ root })).toEqual(["modified mine"]);
    git("push");
    expect(await changed({ root, start })).toEqual(["modified mine"]);
  },
);
