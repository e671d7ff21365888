import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  type Files,
  makeRepository,
  REPOSITORY_ROOT,
  type Repository,
  runBinary,
} from "@anu/test-kit";
import { describe, expect, test } from "vitest";
import { installPinned } from "../src/npm-packages.ts";

function makeProject(files: Files, modules = join(REPOSITORY_ROOT, "node_modules")): Repository {
  const repository = makeRepository({ ".gitignore": "node_modules\ndist\n", ...files });
  symlinkSync(modules, join(repository.root, "node_modules"));
  return repository;
}

/** Runs the preflight, and checks that it leaves the work tree as it was. */
async function preflight({ root, git }: Repository, ...flags: string[]) {
  const before = git("status", "--porcelain");
  const { exitCode, stdout } = await runBinary("anu", ["preflight", "--json", ...flags], {
    cwd: root,
  });
  expect(git("status", "--porcelain")).toBe(before);
  return { exitCode, ...JSON.parse(stdout) };
}

describe("pytest", () => {
  const CHAIN = {
    "pyproject.toml": `[tool.pytest.ini_options]\ntestpaths = ["tests"]\n`,
    "app/__init__.py": "",
    "app/a.py": "A = 1\n",
    "app/b.py": "from .a import A\n",
    "app/c.py": "from app.b import A\n",
    "support.py": "",
    "tests/conftest.py": "import support\n",
    "tests/test_c.py": "from app.c import A\ndef test_a():\n    assert A == 1\n",
    "tests/test_unrelated.py": "def test_unrelated():\n    pass\n",
    "manual/test_by_hand.py": "from app.a import A\nraise SystemError\n",
  };

  test("a failure beside a passing vitest fails, and names every failing test", async () => {
    const project = makeProject({
      "frontend/package.json": `{"scripts": {"test": "vitest --globals"}}`,
      "frontend/a.test.js": `test("a", () => {});`,
      "backend/pytest.ini": "[pytest]\naddopts = -x\n",
      "backend/tests/test_broken.py": "import gone\n",
      "backend/tests/test_sum.py":
        "class TestSum:\n    def test_합계(self):\n        total = 1\n        assert total == 2\n",
    });
    expect(await preflight(project)).toMatchObject({
      exitCode: 1,
      overall: "FAIL",
      runners: [
        { name: "vitest", directory: "frontend", result: "PASS" },
        {
          name: "pytest",
          directory: "backend",
          exit_code: 1,
          failures: [
            {
              name: "TestSum::test_합계",
              file: "backend/tests/test_sum.py",
              line: 4,
              message: "assert 1 == 2",
            },
            {
              file: "backend/tests/test_broken.py",
              line: 1,
              message: expect.stringContaining("gone"),
            },
          ],
        },
      ],
    });
  });

  test.each([
    ["app/a.py", { result: "FAIL", tests: 1, failures: [{ name: "test_a" }] }],
    ["app/new.py", { result: "PASS", tests: 2 }],
    ["README.md", { result: "PASS", exit_code: null }],
    ["app/__init__.py", { result: "PASS", tests: 1 }],
    ["support.py", { result: "PASS", tests: 2 }],
    ["tests/conftest.py", { result: "PASS", tests: 2 }],
  ])("selects the tests that %s affects", async (file, expected) => {
    const project = makeProject(CHAIN);
    project.write({ [file]: "A = 2\n" });
    expect((await preflight(project, "--affected-only")).runners).toMatchObject([expected]);
  });

  test("collecting nothing in a full run warns", async () => {
    expect(await preflight(makeProject({ "pytest.ini": "" }))).toMatchObject({
      exitCode: 0,
      overall: "WARN",
    });
  });

  test("the project's virtual environment is used, even when it lacks pytest", async () => {
    const project = makeProject(CHAIN);
    execFileSync("python3", ["-m", "venv", "--without-pip", join(project.root, ".venv")]);
    expect((await preflight(project)).runners).toMatchObject([
      { result: "WARN", reason: expect.stringContaining("pytest is not installed") },
    ]);
  });
});

describe.each(["jest@29.7.0", "jest@30.5.2"])("%s", (jest) => {
  const FILES = {
    "package.json": JSON.stringify({ scripts: { test: "jest --watchAll --coverage" } }),
    "a.js": "exports.a = 1;",
    "b.js": `module.exports = require("./a");`,
    "c.js": `module.exports = require("./b");`,
    "c.test.js": `const { a } = require("./c");\ndescribe("c", () => {\n  test("a", () => expect(a).toBe(1));\n});`,
    "unrelated.test.js": `test("unrelated", () => {});`,
    "web/package.json": JSON.stringify({ jest: {} }),
    "web/web.test.js": `test("web", () => expect(require("../b").a).toBeDefined());`,
    "web/unrelated.test.js": `test("unrelated", () => {});`,
  };

  test("runs each test once, and selects those that import the change from any package", async () => {
    const project = makeProject(FILES, installPinned(jest));
    expect((await preflight(project)).runners).toMatchObject([
      { directory: ".", result: "PASS", tests: 2 },
      { directory: "web", result: "PASS", tests: 2 },
    ]);
    project.write({ "a.js": "exports.a = 2;" });
    expect((await preflight(project, "--affected-only")).runners).toMatchObject([
      { result: "FAIL", tests: 1, failures: [{ name: "c > a", file: "c.test.js", line: 3 }] },
      { result: "PASS", tests: 1 },
    ]);
    project.commit({ "lonely.js": "" });
    project.write({ "lonely.js": "1;" });
    expect((await preflight(project, "--affected-only")).runners).toMatchObject([
      { result: "FAIL", tests: 2 },
      { result: "PASS" },
    ]);
  });

  test("takes Node's flags from the test script", async () => {
    const test = "node --experimental-vm-modules node_modules/jest/bin/jest.js";
    const files = {
      "package.json": JSON.stringify({ type: "module", scripts: { test } }),
      "a.test.js": `import "node:fs"; test("a", () => {});`,
    };
    expect((await preflight(makeProject(files, installPinned(jest)))).overall).toBe("PASS");
  });

  test("finding no test in a full run warns", async () => {
    const project = makeProject({ "package.json": FILES["package.json"] }, installPinned(jest));
    expect((await preflight(project)).overall).toBe("WARN");
  });
});

describe("TypeScript 7", () => {
  const tsconfig = (outDir: string, ...paths: string[]) =>
    JSON.stringify({
      compilerOptions: { composite: true, outDir },
      references: paths.map((path) => ({ path })),
    });

  test.each([
    ["stand alone", tsconfig("out"), "FAIL"],
    ["need each other", tsconfig("dist", "../a"), "FAIL"],
    ["would build into the work tree", tsconfig("out", "../a"), "WARN"],
  ])("a type error in referenced projects that %s", async (_, b, overall) => {
    const files = {
      "tsconfig.json": JSON.stringify({ files: [], references: [{ path: "a" }, { path: "b" }] }),
      "a/tsconfig.json": tsconfig("dist"),
      "a/a.ts": "export const a = 1;",
      "b/tsconfig.json": b,
      "b/b.ts": "export const b: string = 1;",
    };
    const result = await preflight(makeProject(files, installPinned("typescript@7.1.2")));
    expect(result.overall).toBe(overall);
    const failures = result.runners.flatMap((runner) => runner.failures);
    expect(failures).toMatchObject(
      overall === "FAIL" ? [{ name: "TS2322", file: "b/b.ts", line: 1 }] : [],
    );
  });
});
