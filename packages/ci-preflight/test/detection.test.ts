import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { findChecks } from "../src/index.ts";

const json = JSON.stringify;
const runs = (test: string) => json({ scripts: { test } });
const VITEST = { "vitest.config.ts": "export default {}" };

test.each<[string, Record<string, string>, string[]]>([
  ["nothing in a folder of notes", { "README.md": "", "scripts/test_mail.py": "" }, []],
  [
    "a front end beside a back end",
    {
      "frontend/package.json": runs("vitest"),
      "frontend/tsconfig.json": "{}",
      "backend/requirements.txt": "",
      "backend/tests/test_a.py": "",
    },
    ["tsc frontend", "vitest frontend", "pytest backend"],
  ],
  ["jest from its key", { "package.json": json({ jest: {} }) }, ["jest ."]],
  [
    "a dependency with no test, unless the tests are elsewhere",
    {
      "web/package.json": json({ devDependencies: { vitest: "*" } }),
      "api/pytest.ini": "",
      "docs/requirements.txt": "pytest",
    },
    ["vitest web", "pytest api"],
  ],
  ["jest behind react-scripts", { "package.json": runs("react-scripts test") }, ["jest ."]],
  ["vitest in a vite config", { "vite.config.ts": "export default { test: {} }" }, ["vitest ."]],
  [
    "no vitest in a plain vite config",
    { "vite.config.ts": "export default {}", "a.test.ts": "" },
    [],
  ],
  [
    "a dependency with tests",
    { "package.json": json({ devDependencies: { jest: "*" } }), "a.test.js": "" },
    ["jest ."],
  ],
  [
    "no leftover dependency beside the runner in use",
    { "package.json": json({ devDependencies: { jest: "*" } }), ...VITEST, "a.test.js": "" },
    ["vitest ."],
  ],
  [
    "each workspace package, and not the root that only holds the tool",
    {
      "package.json": json({ devDependencies: { vitest: "*" } }),
      "p/a/package.json": runs("vitest run"),
      "p/a/a.test.ts": "",
      "p/b/package.json": runs("mocha"),
      "p/b/b.test.js": "",
    },
    ["vitest p/a", "mocha p/b"],
  ],
  [
    "the root for the projects that it lists, and the others by themselves",
    {
      "vitest.config.ts": `export default { test: { projects: ["./p/*"] } }`,
      "p/a/package.json": runs("vitest"),
      "web/package.json": runs("vitest"),
    },
    ["vitest .", "vitest web"],
  ],
  [
    "the root for a package with no config of its own",
    {
      "jest.config.js": "x",
      "p/package.json": json({ devDependencies: { jest: "*" } }),
      "p/a.test.js": "",
    },
    ["jest ."],
  ],
  [
    "no sample, unless the workspace lists it",
    {
      "pnpm-workspace.yaml": "packages:\n  - 'templates/*'\n  - '!templates/b'",
      "templates/a/tsconfig.json": "{}",
      "templates/b/tsconfig.json": "{}",
      "examples/c/package.json": runs("jest"),
      "test/cases/d/tsconfig.json": "{}",
    },
    ["tsc templates/a"],
  ],
  [
    "no tsconfig that is only a base, or only for the editor",
    {
      "tsconfig.json": "{}",
      "p/package.json": "{}",
      "p/tsconfig.json": json({ extends: "../tsconfig" }),
      "p/e2e/tsconfig.json": "{}",
    },
    ["tsc p"],
  ],
  [
    "a base that has sources of its own, and a second project in one package",
    {
      "package.json": "{}",
      "tsconfig.json": "{}",
      "a.ts": "",
      "client/tsconfig.json": json({ extends: "../tsconfig.json" }),
    },
    ["tsc .", "tsc client"],
  ],
  ["a pytest section behind a BOM", { "tox.ini": "\uFEFF[pytest]\r\n" }, ["pytest ."]],
  [
    "a referenced project once",
    {
      "tsconfig.json": json({ files: [], references: [{ path: "p" }] }),
      "p/package.json": "{}",
      "p/tsconfig.json": "{}",
    },
    ["tsc ."],
  ],
  [
    "tools whose files do not parse",
    { "package.json": "{", "tsconfig.json": "{", ...VITEST },
    ["tsc .", "vitest .", "package.json ."],
  ],
  [
    "a manifest with a BOM and CRLF",
    { "package.json": `\uFEFF{\r\n"scripts": {"test": "jest"}}\r\n` },
    ["jest ."],
  ],
  [
    "pytest with no manifest",
    { "tests/test_a.py": "", "tests/requirements.txt": "" },
    ["pytest ."],
  ],
  [
    "no pytest for a linter's settings",
    { "pyproject.toml": "[tool.ruff]", "a.py": "" },
    ["ruff ."],
  ],
  [
    "no pytest for Django's own tests",
    { "manage.py": "", "requirements.txt": "django", "a/tests/test_a.py": "" },
    ["django ."],
  ],
  [
    "pytest once for the testpaths, and again outside them",
    {
      "pyproject.toml": `[tool.pytest.ini_options]\ntestpaths = [\n "a/tests",\n]`,
      "a/pytest.ini": "",
      "b/setup.py": "",
      "b/test_b.py": "",
    },
    ["pytest .", "pytest b"],
  ],
])("finds %s", async (_, files, expected) => {
  const jobs = await findChecks({ root: makeFolder(files) }, { runners: [] });
  expect(jobs.map(({ name, directory }) => `${name} ${directory}`)).toEqual(expected);
});
