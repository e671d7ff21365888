import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readChange } from "@anu/git-changes";
import { livenessOf } from "@anu/processes";
import { makeFolder, makeRepository } from "@anu/test-kit";
import { expect, test, vi } from "vitest";
import { runPreflight } from "../src/index.ts";
import { makeProject, SETTINGS } from "./project.ts";

const configured = (commands: Record<string, string>) => ({
  ...SETTINGS,
  runners: Object.entries(commands).map(([name, command]) => ({ name, command })),
});

test("every runner runs after one has failed, and a secret in its output is masked", async () => {
  const settings = configured({
    lint: "echo token=hunter2; exit 3",
    crash: "kill -SEGV $$",
    missing: "no-such-program",
    piped: "false | cat",
    tsc: "true",
  });
  expect(
    await runPreflight({ root: makeFolder({ "tsconfig.json": "{}" }) }, settings),
  ).toMatchObject({
    overall: "FAIL",
    runners: [
      {
        name: "lint",
        result: "FAIL",
        exit_code: 3,
        failures: [{ name: "exit 3", message: "token=***" }],
      },
      { name: "crash", result: "FAIL", exit_code: null, failures: [{ name: "killed by SIGSEGV" }] },
      { name: "missing", result: "WARN", reason: expect.stringContaining("no-such-program") },
      { name: "piped", result: "FAIL" },
      { name: "tsc", result: "PASS" },
    ],
  });
});

test("no runner, a missing tool and a side project that was never installed each warn", async () => {
  expect(await runPreflight({ root: makeFolder() }, SETTINGS)).toEqual({
    overall: "WARN",
    runners: [],
    reason: expect.any(String),
  });
  const bare = await runPreflight({ root: makeFolder({ "tsconfig.json": "{}" }) }, SETTINGS);
  expect(bare.runners).toMatchObject([
    { result: "WARN", reason: expect.stringContaining("tsc is not installed") },
  ]);
  const project = makeProject({
    "site/tsconfig.json": "{}",
    "site/package.json": `{"dependencies": {"absent": "1"}}`,
  });
  expect((await runPreflight(project, SETTINGS)).runners).toMatchObject([
    { result: "WARN", reason: expect.stringContaining("absent is not installed") },
  ]);
});

test("a timeout warns and leaves no process behind", async () => {
  const root = makeFolder({
    "tsconfig.json": "{}",
    "node_modules/.bin/tsc": "#!/bin/bash\nset -m\nsleep 600 &\necho $! > pid\nwait",
  });
  const { runners } = await runPreflight({ root }, { ...SETTINGS, timeout_per_runner: 3 });
  expect(runners).toMatchObject([
    { result: "WARN", exit_code: null, reason: expect.stringContaining("timed out") },
  ]);
  const pid = Number(readFileSync(join(root, "pid"), "utf8"));
  await expect.poll(() => livenessOf({ pid }), { timeout: 30_000 }).toBe("dead");
});

test("the total limit ends the runners that are within their own", async () => {
  const settings = {
    ...configured({ a: "sleep 100", b: "sleep 100", c: "sleep 100" }),
    timeout_total: 0.5,
  };
  const { runners } = await runPreflight({ root: makeFolder() }, settings);
  expect(runners).toMatchObject(
    Array(3).fill({ result: "WARN", reason: expect.stringContaining("timeout_total") }),
  );
});

test("a git hook's variables do not reach the runners", async () => {
  vi.stubEnv("GIT_DIR", "/nowhere");
  const { overall } = await runPreflight(makeProject({}), configured({ git: "git status" }));
  expect(overall).toBe("PASS");
});

test.each([
  [0, "PASS"],
  [1, "FAIL"],
  [127, "WARN"],
])("scripts in the tools' places that exit %i give %s", async (code, result) => {
  const script = `#!/bin/sh\nexit ${code}`;
  const root = makeFolder({
    "package.json": `{"scripts": {"test": "vitest && jest"}}`,
    "tsconfig.json": "{}",
    "pytest.ini": "",
    "node_modules/.bin/tsc": script,
    "node_modules/.bin/vitest": script,
    "node_modules/.bin/jest": script,
    ".venv/bin/pytest": script,
  });
  const { runners } = await runPreflight({ root }, SETTINGS);
  expect(runners).toMatchObject(Array(4).fill({ result, exit_code: code }));
});

test("a project in a subfolder uses the virtual environment at the top of the work tree", async () => {
  const { root } = makeRepository({
    "api/pytest.ini": "",
    ".venv/bin/pytest": "#!/bin/sh\nexit 3",
  });
  const { runners } = await runPreflight({ root: join(root, "api") }, SETTINGS);
  expect(runners).toMatchObject([{ result: "FAIL", exit_code: 3 }]);
});

test.each([
  ["app/templates/mail.html", "FAIL"],
  ["app/README.md", "PASS"],
  ["web/index.html", "FAIL"],
])("beside a Python package whose tests fail, a change of %s gives %s", async (path, overall) => {
  const project = makeRepository({
    "pytest.ini": "",
    "app/__init__.py": "",
    ".venv/bin/pytest": "#!/bin/sh\nexit 1",
  });
  project.write({ [path]: "" });
  const change = await readChange(project);
  expect(await runPreflight(project, SETTINGS, { change })).toMatchObject({ overall });
});
