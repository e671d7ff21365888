import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository } from "@anu/test-kit";
import { afterEach, expect, test, vi } from "vitest";
import { check, lacks } from "./run-checks.ts";

afterEach(() => vi.unstubAllEnvs());

test("make runs its test target, even beside a folder of that name", async () => {
  const project = makeRepository({ Makefile: "test:\n\tsh test/a.sh\n", "test/a.sh": "exit 1" });
  expect(await check(project)).toMatchObject([{ name: "make test", result: "FAIL" }]);
});

test.each([
  ["has nothing to do", "test:\n"],
  ["only prints", "test:\n\techo no tests; exit 0\n"],
  ["lacks its program", "test:\n\tno-such-program\n"],
  ["would fix files", "test:\n\tsh lint.sh --fix\n"],
])("a target that %s is no pass", async (_, Makefile) => {
  expect(await check(makeRepository({ Makefile, "lint.sh": "touch fixed" }))).toMatchObject([
    { result: "WARN", ending: { kind: "could_not_run" } },
  ]);
});

test("a target's other steps run, and its suite runs once", async () => {
  const log = join(makeFolder(), "runs");
  const project = makeRepository({
    Makefile: "test:\n\tpytest -q\n\tsh more.sh\n",
    "more.sh": "exit 1",
    "test_a.py": `def test_a(): open("${log}", "a").write("ran;")`,
  });
  expect(await check(project)).toMatchObject([
    { name: "pytest", result: "PASS" },
    { name: "make test", result: "FAIL" },
  ]);
  expect(readFileSync(log, "utf8")).toBe("ran;");
});

test.skipIf(lacks("just"))("just runs its test recipe", async () => {
  const project = makeRepository({
    justfile: "test *args:\n  sh a.sh {{args}}\n",
    "a.sh": "exit 3",
  });
  expect(await check(project)).toMatchObject([{ name: "just test", result: "FAIL", exitCode: 3 }]);
});

test.skipIf(lacks("mise", "--help"))("mise runs its test task", async () => {
  const project = makeRepository({ "mise.toml": `tasks.test = "sh a.sh"`, "a.sh": "exit 3" });
  vi.stubEnv("HOME", makeFolder());
  vi.stubEnv("MISE_OFFLINE", "1");
  expect(await check(project)).toMatchObject([{ name: "mise test", result: "FAIL", exitCode: 3 }]);
});
