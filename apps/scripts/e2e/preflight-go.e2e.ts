import { makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { check, checkCopy, statuses } from "./run-checks.ts";

const MODULE = { "go.mod": "module example.com/shop\n\ngo 1.19\n" };
const TESTS = { only: [{ id: "go test:." }] };

function tests(body: string, ...imports: string[]) {
  const lines = ["testing", ...imports].map((name) => `import "${name}"`);
  return `package shop; ${lines.join("; ")}\n${body}\n`;
}

test("tells every test, after a panic and beside a file that does not compile", async () => {
  const project = makeRepository({
    ...MODULE,
    "a_test.go": tests(`func TestRows(t *testing.T) {
  t.Run("one", func(t *testing.T) {})
  t.Run("two", func(t *testing.T) { t.Error("got 1") })
}
func TestPanics(t *testing.T) { panic("boom") }
func TestAfter(t *testing.T) { t.Skip() }`),
    "b_test.go": tests("func TestGone(t *testing.T) { gone() }"),
    "other/c_test.go": tests("func TestOther(t *testing.T) {}"),
  });
  const [result, vet] = await check(project);
  expect(statuses(result)).toEqual([
    "a_test.go TestAfter skipped",
    "a_test.go TestPanics failed",
    "a_test.go TestRows failed",
    "a_test.go TestRows/one passed",
    "a_test.go TestRows/two failed",
    "other/c_test.go TestOther passed",
  ]);
  expect(result).toMatchObject({
    ending: { kind: "finished" },
    unloaded: [{ file: "b_test.go", line: 2, message: "undefined: gone" }],
  });
  expect(result?.failures).toContainEqual({
    name: "TestRows/two",
    file: "a_test.go",
    line: 4,
    message: "got 1",
  });
  expect(vet).toMatchObject({ name: "go vet", failures: [{ file: "b_test.go", line: 2 }] });
});

test.each([
  ["leaves before the tests", "os.Exit(0)", "WARN"],
  ["hides their result", "m.Run(); os.Exit(0)", "FAIL"],
])("a TestMain that %s has not passed", async (_, body, result) => {
  const source = `func TestMain(m *testing.M) { ${body} }\nfunc TestA(t *testing.T) { t.Fail() }`;
  const project = makeRepository({
    ...MODULE,
    "a_test.go": tests(source, "os"),
    "other/c_test.go": tests("func TestOther(t *testing.T) {}"),
  });
  expect(await check(project, TESTS)).toMatchObject([{ result }]);
});

test("a scratch tree runs the chosen tests on its own code, with the task's flags", async () => {
  const project = makeRepository({
    ...MODULE,
    Makefile: "test:\n\tgo test -tags slow -coverprofile c.out ./...\n",
    "a.go": "package shop\nconst A = 1\n",
    "a_test.go": `//go:build slow\n\n${tests("func TestA(t *testing.T) { if A != 1 { t.Fail() } }")}`,
    "b_test.go": tests("func TestB(t *testing.T) {}"),
  });
  expect(await check(project)).toMatchObject([{ result: "PASS" }, { result: "PASS" }]);
  const only = [{ id: "go test:.", files: ["a_test.go"] }];
  const [result] = await checkCopy(project, { "a.go": "package shop\nconst A = 2\n" }, { only });
  expect(statuses(result)).toEqual(["a_test.go TestA failed"]);
});
