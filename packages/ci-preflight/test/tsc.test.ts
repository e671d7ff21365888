import { expect, test } from "vitest";
import { runPreflight } from "../src/index.ts";
import { makeProject, SETTINGS } from "./project.ts";

const tsconfig = (extra = {}) =>
  JSON.stringify({ compilerOptions: { composite: true, lib: ["es5"], types: [] }, ...extra });
const refersTo = (...paths: string[]) => ({ references: paths.map((path) => ({ path })) });

test.each([
  ["one project", { "tsconfig.json": tsconfig() }],
  [
    "a tsconfig of only references",
    {
      "tsconfig.json": tsconfig({ files: [], ...refersTo("tsconfig.app.json") }),
      "tsconfig.app.json": tsconfig(),
    },
  ],
  [
    "projects that need each other's unbuilt output",
    {
      "tsconfig.json": tsconfig({ files: [], ...refersTo("b") }),
      "a/tsconfig.json": tsconfig(),
      "b/tsconfig.json": tsconfig(refersTo("../a")),
    },
  ],
])("names the type error in %s, and writes nothing", async (_, configs) => {
  const project = makeProject({
    ...configs,
    "a/a.ts": "export const a = 1;",
    "b/한 글.ts": `import { a } from "../a/a";\nexport const b: string = a;`,
  });
  expect(await runPreflight(project, SETTINGS)).toEqual({
    overall: "FAIL",
    runners: [
      {
        name: "tsc",
        kind: "types",
        directory: ".",
        result: "FAIL",
        exit_code: expect.any(Number),
        duration_ms: expect.any(Number),
        failures: [
          {
            name: "TS2322",
            file: "b/한 글.ts",
            line: 2,
            message: "Type 'number' is not assignable to type 'string'.",
          },
        ],
      },
    ],
  });
  expect(project.git("status", "--porcelain")).toBe("");
  project.write({ "a/a.ts": `export const a = "";` });
  expect((await runPreflight(project, SETTINGS)).overall).toBe("PASS");
});

test.each([
  ["includes no file", { "tsconfig.json": tsconfig() }, "WARN"],
  ["does not parse", { "tsconfig.json": "{ ,", "a.ts": "" }, "FAIL"],
  [
    "refers to a missing project",
    { "tsconfig.json": tsconfig({ files: [], ...refersTo("gone") }) },
    "FAIL",
  ],
  ["refers only to itself", { "tsconfig.json": tsconfig({ files: [], ...refersTo(".") }) }, "WARN"],
])("a tsconfig that %s does not pass", async (_, files, overall) => {
  expect((await runPreflight(makeProject(files), SETTINGS)).overall).toBe(overall);
});
