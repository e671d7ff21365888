import { rmSync } from "node:fs";
import { join } from "node:path";
import { makeRepository } from "@anu/test-kit";
import { describe, expect, test } from "vitest";
import { readChange, recordStart, resumeStart, touchedPaths } from "../src/index.ts";

describe.each(["", "app/"])("a second attempt in the folder %j", (prefix) => {
  async function afterFirstAttempt() {
    const repository = makeRepository({
      [`${prefix}a`]: "a",
      [`${prefix}b`]: "bb",
      [`${prefix}c`]: "ccc",
    });
    const project = { root: join(repository.root, prefix) };
    repository.write({ [`${prefix}earlier`]: "the operator's" });
    const start = await recordStart(project);
    rmSync(join(project.root, "b"));
    repository.commit({ [`${prefix}a`]: "changed" });
    repository.write({ [`${prefix}new`]: "new" });
    const { base_tree: endTree } = await recordStart(project);
    repository.commit({ [`${prefix}c`]: "the operator's too" });
    const changed = async (tree) =>
      touchedPaths(
        await readChange({ ...project, start: await resumeStart(project, start, tree) }),
      );
    return { repository, endTree, changed };
  }

  test("answers for the first one's edits, and not for those made in between", async () => {
    const { endTree, changed } = await afterFirstAttempt();
    expect(await changed(endTree)).toEqual(["a", "b", "new"]);
  });

  test("does not answer for what the operator has undone", async () => {
    const { repository, endTree, changed } = await afterFirstAttempt();
    repository.write({ [`${prefix}a`]: "a" });
    expect(await changed(endTree)).toEqual(["b", "new"]);
  });

  test.each([undefined, "f".repeat(40)])(
    "answers for every edit if the end is %s",
    async (tree) => {
      const { changed } = await afterFirstAttempt();
      expect(await changed(tree)).toEqual(["a", "b", "c", "new"]);
    },
  );
});
