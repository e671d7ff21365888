import { rmSync } from "node:fs";
import { join } from "node:path";
import { readChange } from "@anu/git-changes";
import { expect, test } from "vitest";
import { runPreflight } from "../src/index.ts";
import { makeProject, SETTINGS } from "./project.ts";

const manifest = (test: string) => JSON.stringify({ type: "module", scripts: { test } });
const PACKAGE = { "package.json": manifest("vitest --globals") };

test("names failing tests and files, under the flags and variables of the test script", async () => {
  const project = makeProject({
    "package.json": manifest(
      "cross-env WHO=me vitest watch --globals --reporter verbose --bail 1 -u",
    ),
    "a.test.js": `test("env", () => expect(process.env.WHO).toBe("me"));\ndescribe("sum", () => {\n  test("adds", () => expect(1).toBe(2));\n});`,
    "b.test.js": `import "./gone.js";`,
    "c.test.js": `test("snapshot", () => expect(1).toMatchSnapshot());`,
  });
  const [runner] = (await runPreflight(project, SETTINGS)).runners;
  expect(runner).toMatchObject({ result: "FAIL", exit_code: 1, tests: 3 });
  expect(runner.failures.toSorted((a, b) => a.file.localeCompare(b.file))).toMatchObject([
    {
      name: "sum > adds",
      file: "a.test.js",
      line: 3,
      message: expect.stringContaining("expected 1 to be 2"),
    },
    { name: "(the whole file)", file: "b.test.js", message: expect.stringContaining("gone.js") },
    { name: "snapshot", file: "c.test.js" },
  ]);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("an error outside any test fails, and no test at all warns", async () => {
  const project = makeProject(PACKAGE);
  expect((await runPreflight(project, SETTINGS)).runners).toMatchObject([
    { result: "WARN", tests: 0 },
  ]);
  project.write({
    "a.test.js": `test("a", async () => { Promise.reject(new Error("stray")); await new Promise((done) => setTimeout(done)); });`,
  });
  expect((await runPreflight(project, SETTINGS)).runners).toMatchObject([
    { result: "FAIL", failures: [{ message: expect.stringContaining("stray") }] },
  ]);
});

test("a message that leaves the value out is given it", async () => {
  const source = `test("a", () => expect({ a: "x".repeat(99), b: "the difference" }).toEqual({}));`;
  const { runners } = await runPreflight(makeProject({ ...PACKAGE, "a.test.js": source }));
  expect(runners[0].failures[0].message).toContain("the difference");
});

test("no test runs twice when a package lies within another", async () => {
  const passing = `test("a", () => {});`;
  const project = makeProject({
    ...PACKAGE,
    "a.test.js": passing,
    "web/package.json": PACKAGE["package.json"],
    "web/b.test.js": passing,
  });
  expect((await runPreflight(project, SETTINGS)).runners).toMatchObject([
    { directory: ".", result: "PASS", tests: 1 },
    { directory: "web", result: "PASS", tests: 1 },
  ]);
});

test.each([
  [
    "a file that a test imports through two others",
    { "a.js": "export const a = 2;" },
    { result: "FAIL", tests: 1 },
  ],
  ["a file that no test imports", { "d.js": "" }, { result: "PASS", tests: 2 }],
  ["documentation", { "README.md": "" }, { result: "PASS", exit_code: null }],
  ["nothing", {}, { result: "PASS", exit_code: null }],
  ["a lockfile", { "package-lock.json": "{}" }, { result: "PASS", tests: 2 }],
  ["test data", { "fixtures/a.csv": "" }, { result: "PASS", tests: 2 }],
  ["a deletion", "a.js", { result: "FAIL", failures: [{ file: "c.test.js" }] }],
])("selects the tests that a change of %s affects", async (_, edit, expected) => {
  const project = makeProject({
    ...PACKAGE,
    "a.js": "export const a = 1;",
    "b.js": `export * from "./a.js";`,
    "c.js": `export * from "./b.js";`,
    "c.test.js": `import { a } from "./c.js"; test("a", () => expect(a).toBe(1));`,
    "unrelated.test.js": `test("unrelated", () => {});`,
  });
  if (typeof edit === "string") rmSync(join(project.root, edit));
  else project.write(edit);
  const { runners } = await runPreflight(project, SETTINGS, { change: await readChange(project) });
  expect(runners).toMatchObject([expected]);
});

test.each([
  [
    "a setup file",
    {
      "vitest.config.js": `export default { test: { setupFiles: ["./boot.js"] } };`,
      "boot.js": `import a from "./a.cjs"; globalThis.a = a;`,
      "a.test.js": `test("a", () => expect(a).toBe(1));`,
    },
  ],
  ["require", { "a.test.js": `test("a", () => expect(require("./a.cjs")).toBe(1));` }],
])("selects a test that reaches the change through %s", async (_, files) => {
  const project = makeProject({ ...PACKAGE, ...files, "a.cjs": "module.exports = 1;" });
  project.write({ "a.cjs": "module.exports = 2;" });
  const { runners } = await runPreflight(project, SETTINGS, { change: await readChange(project) });
  expect(runners).toMatchObject([{ result: "FAIL", failures: [{ name: "a" }] }]);
});

test("a selection stays within the files that the test script picks", async () => {
  const project = makeProject({
    "package.json": manifest("vitest run --globals unit/"),
    "a.js": "",
    "unit/a.test.js": `import "../a.js"; test("a", () => {});`,
    "browser/a.test.js": `import "../a.js"; test("needs a server", () => expect.fail());`,
  });
  project.write({ "a.js": "export {};" });
  const { runners } = await runPreflight(project, SETTINGS, { change: await readChange(project) });
  expect(runners).toMatchObject([{ result: "PASS", tests: 1 }]);
});
