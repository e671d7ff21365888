import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readChange } from "@anu/git-changes";
import { type Files, makeFolder, makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { runChecks } from "../src/index.ts";

const json = JSON.stringify;
const scripts = { test: "node --test" };
const testOf = (body: string) => `require("node:test")("t", () => { ${body} });`;
const FILES: Files = {
  ".gitignore": "node_modules\n",
  "package.json": json({ workspaces: ["p/*"] }),
  "p/app/package.json": json({ name: "app", scripts, dependencies: { "@s/lib": "*" } }),
  "p/app/a.test.js": testOf(`require("assert").equal(require("@s/lib"), require("one"));`),
  "p/lib/package.json": json({ name: "@s/lib" }),
  "p/lib/index.js": "module.exports = 1;",
  "p/other/package.json": json({ name: "other", scripts }),
  "p/other/a.test.js": testOf(""),
};
const BROKEN: Files = { ...FILES, "p/lib/index.js": "module.exports = 2;" };

function makeInstalled() {
  const repository = makeRepository({
    ...FILES,
    "node_modules/one/index.js": "module.exports = 1;",
  });
  mkdirSync(join(repository.root, "node_modules/@s"));
  mkdirSync(join(repository.root, "node_modules/.cache"));
  symlinkSync("../../p/lib", join(repository.root, "node_modules/@s/lib"));
  return repository;
}

const only = [{ id: "node --test:p/app" }];

test("a scratch tree borrows what is installed, imports its own packages, and shares no cache", async () => {
  const installedRoot = makeInstalled().root;
  const scratch = makeRepository(BROKEN);
  expect(await runChecks(scratch, {}, { installedRoot, only })).toMatchObject([
    {
      result: "FAIL",
      failures: [{ file: "p/app/a.test.js", message: expect.stringContaining("2 == 1") }],
    },
  ]);
  expect(existsSync(join(scratch.root, "node_modules/.cache"))).toBe(false);
  scratch.write(FILES);
  expect(await runChecks(scratch, {}, { installedRoot, only })).toMatchObject([{ result: "PASS" }]);
});

test("a checkout whose workspace links lead to another one cannot tell", async () => {
  const root = makeFolder(BROKEN);
  symlinkSync(join(makeInstalled().root, "node_modules"), join(root, "node_modules"));
  expect(await runChecks({ root }, {}, { only })).toMatchObject([
    { result: "WARN", reason: expect.stringContaining("@s/lib leads to another checkout") },
  ]);
});

test.each([
  ["p/lib/index.js", ["finished", "unaffected"]],
  ["p/lib/data.json", ["finished", "unaffected"]],
  ["p/other/a.test.js", ["unaffected", "finished"]],
  ["settings.json", ["finished", "finished"]],
  ["package-lock.json", ["finished", "finished"]],
  ["p/lib/README.md", ["unaffected", "unaffected"]],
])("after a change of %s, the two suites are %j", async (path, endings) => {
  const repository = makeInstalled();
  repository.write({ [path]: "{}" });
  const results = await runChecks(repository, {}, { change: await readChange(repository) });
  expect(results.map(({ ending }) => ending.kind)).toEqual(endings);
});
