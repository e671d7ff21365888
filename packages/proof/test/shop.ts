import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readChange } from "@anu/git-changes";
import { makeFolder, makeRepository, REPOSITORY_ROOT } from "@anu/test-kit";
import { checkChange } from "../src/index.ts";

export const manifest = (scripts, rest = {}) =>
  JSON.stringify({ type: "module", scripts, ...rest });

export const TOTAL = `export function total(price, count) {
  return price * count;
}
export function label(name) {
  return name.toUpperCase();
}
`;
export const BROKEN_TOTAL = TOTAL.replace("price * count", "price + count");

export const TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import { label, total } from "../src/total.js";

test("multiplies", () => {
  assert.equal(total(3, 4), 12);
});
test("shouts", () => {
  assert.equal(label("a"), "A");
});
`;

/** A small project under `node --test`, with `files` committed on top of the usual ones. */
export function makeShop(files = {}) {
  const repository = makeRepository({
    ".gitignore": "node_modules\n",
    "package.json": manifest({ test: "node --test" }),
    "src/total.js": TOTAL,
    "test/total.test.js": TESTS,
    ...files,
  });
  const { root } = repository;
  const cacheFolder = makeFolder();
  return {
    ...repository,
    /** Lends it vitest and tsc. */
    install: () => symlinkSync(join(REPOSITORY_ROOT, "node_modules"), join(root, "node_modules")),
    /** Writes files, or removes those that are `null`, and checks the change. */
    async check(changed = {}, options = {}) {
      for (const [path, text] of Object.entries(changed)) {
        if (text === null) rmSync(join(root, path));
        else repository.write({ [path]: text });
      }
      return checkChange(await readChange({ root }), { cacheFolder, ...options });
    },
  };
}

/** The overall result, and the names in each list that has any. */
export function outline({ overall, tests, broken, already_failing, flaky, gaps, warnings }) {
  const { result: _result, added: _added, ...oldTests } = tests;
  const lists = Object.entries({ broken, ...oldTests, already_failing, flaky, gaps, warnings });
  const named = lists.filter(([, items]) => items.length > 0);
  return {
    overall,
    ...Object.fromEntries(named.map(([key, items]) => [key, items.map(({ name }) => name)])),
  };
}
