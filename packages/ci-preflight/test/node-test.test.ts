import { readChange } from "@anu/git-changes";
import { type Files, makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { runChecks } from "../src/index.ts";

const IMPORT = `const { describe, test } = require("node:test");`;
const project = (files: Files) =>
  makeRepository({
    "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
    ...files,
  });

test("tells single tests, and a file that cannot load hides no other", async () => {
  const [check] = await runChecks(
    project({
      "a.test.js": `${IMPORT}\ndescribe("sum", () => {\n  test("adds", () => {\n    throw new Error("wrong"); });\n  test.skip("later", () => {});\n});\ntest("known", { todo: true }, () => { throw 1; });`,
      "b.test.js": `require("./gone.js");`,
      "test/한 글.js": `${IMPORT} test("flags", () => require("assert").deepEqual(process.execArgv, []));`,
    }),
  );
  expect(check).toMatchObject({
    result: "FAIL",
    ending: { kind: "finished" },
    tests: [
      {
        file: "a.test.js",
        name: "sum > adds",
        line: 3,
        status: "failed",
        message: "wrong",
        failedAt: 4,
      },
      { name: "sum > later", status: "skipped" },
      { name: "known", status: "expected_failure" },
      { file: "test/한 글.js", name: "flags", status: "passed" },
    ],
    unloaded: [
      { file: "b.test.js", message: expect.stringContaining("Cannot find module './gone.js'") },
    ],
  });
});

test("a suite that the source ends with exit 0 has not passed", async () => {
  const [check] = await runChecks(
    project({
      "quit.js": "module.exports = () => process.exit(0);",
      "a.test.js": `${IMPORT} test("a", () => { require("./quit.js")(); throw 1; });`,
    }),
  );
  expect(check).toMatchObject({ result: "WARN", ending: { kind: "ended_early" } });
});

test("a failure that is seen before a timeout is a failure", async () => {
  const hanging = project({
    "a.test.js": `${IMPORT} test("a", () => { throw 1; }); test("hangs", () => new Promise(() => setInterval(() => {}, 99)));`,
  });
  expect(await runChecks(hanging, { timeout_per_runner: 8 })).toMatchObject([
    { result: "FAIL", ending: { kind: "timed_out" }, failures: [{ name: "a" }] },
  ]);
});

test("runs only the files that are asked for, or that import the change", async () => {
  const repository = project({
    "a.js": "",
    "a.test.js": `${IMPORT} require("./a.js"); test("a", () => {});`,
    "b.test.js": `${IMPORT} test("b", () => {});`,
  });
  const extent = { kind: "part", files: 1, ofFiles: 2 };
  const only = [{ id: "node --test:.", files: ["b.test.js"] }];
  expect(await runChecks(repository, {}, { only })).toMatchObject([
    { extent, tests: [{ name: "b" }] },
  ]);
  repository.write({ "a.js": "1;" });
  const change = await readChange(repository);
  expect(await runChecks(repository, {}, { change })).toMatchObject([
    { extent, tests: [{ name: "a" }] },
  ]);
});
