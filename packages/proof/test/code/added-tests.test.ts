import fc from "fast-check";
import { expect, it } from "vitest";
import { addedTestsOnly, reachesOtherFiles, traceTest } from "../../src/code/index.ts";
import { changeOf, edit, GO, JS, PYTHON, RUST, type Shop, type Texts } from "./changes.ts";

async function added(shop: Shop, edits: Texts) {
  const [file = ""] = Object.keys(edits);
  return (await addedTestsOnly(changeOf(shop.files, edits), file))?.map(({ name }) => name);
}

function appended(shop: Shop, text: string): Texts {
  return { [shop.test]: `${shop.files[shop.test]}\n${text}\n` };
}

const NEW_JS = 'it("new", () => { expect(total(1)).toBe(1); });';
const NEW_PYTHON = "def test_new():\n    assert total(1) == 1\n";
const NEW_GO = "func TestNew(t *testing.T) { if Total(1) != 1 { t.Fail() } }";
const inRust = (text: string) => edit(RUST, RUST.test, "use super::*;", `use super::*;\n${text}`);

it.each<[string, Shop, Texts, string[]]>([
  ["a test", JS, appended(JS, NEW_JS), ["new"]],
  ["only comments and quotes", JS, edit(JS, JS.test, '"rounds",', "'rounds', /* up */"), []],
  [
    "a test in a suite",
    JS,
    edit(JS, JS.test, 'it("rounds"', `${NEW_JS}it("rounds"`),
    ["total > new"],
  ],
  [
    "an import and a helper that a test needs",
    JS,
    edit(
      JS,
      JS.test,
      "{ CURRENCY,",
      "{ tax, CURRENCY,",
      "const ROWS",
      'const two = () => tax(2);\nit("new", () => { two(); });\nconst ROWS',
    ),
    ["new"],
  ],
  [
    "a suite with its own hook",
    JS,
    appended(JS, `describe("more", () => { let n; beforeEach(() => { n = 1; }); ${NEW_JS} });`),
    ["more > new"],
  ],
  [
    "a file that runs apart",
    JS,
    { "test/b.js": `import { it, vi } from "vitest";\nvi.mock("x");${NEW_JS}` },
    ["new"],
  ],
  [
    "a file for mocha",
    JS,
    { "test/b.js": `"use strict";\nconst { total } = require("../src");${NEW_JS}` },
    ["new"],
  ],
  ["a function", PYTHON, appended(PYTHON, NEW_PYTHON), ["test_new"]],
  [
    "a fixture that a test needs",
    PYTHON,
    appended(
      PYTHON,
      "@pytest.fixture\ndef cart():\n    return []\ndef test_new(cart, monkeypatch):\n    monkeypatch.setattr('a.b', 1)\n    cart.append(1)",
    ),
    ["test_new"],
  ],
  [
    "a module",
    PYTHON,
    { "tests/test_b.py": `"""More."""\nfrom shop.total import total\n${NEW_PYTHON}` },
    ["test_new"],
  ],
  ["a Go test", GO, appended(GO, NEW_GO), ["TestNew"]],
  [
    "a Go import",
    GO,
    edit(
      GO,
      GO.test,
      'import "testing"',
      'import (\n"fmt"\n"testing"\n)\nfunc ExampleTotal() {\nfmt.Println(Total(1))\n// Output: 1\n}',
    ),
    ["ExampleTotal"],
  ],
  ["a Go file", GO, { "b_test.go": `package shop\nimport "testing"\n${NEW_GO}` }, ["TestNew"]],
  ["a Rust test", RUST, inRust("#[test] fn new() { assert_eq!(total(1.0), 1); }"), ["tests::new"]],
  ["nothing in the tests of a Rust file", RUST, edit(RUST, RUST.test, "round()", "floor()"), []],
])("takes %s as whole new tests", async (_, shop, edits, names) => {
  expect(await added(shop, edits)).toEqual(names);
});

it.each<[string, Shop, Texts]>([
  ["an edited test", JS, edit(JS, JS.test, "toBe(11)", "toBe(10)")],
  ["a dropped row", JS, edit(JS, JS.test, ", [7.5, 8]", "")],
  [".only", JS, appended(JS, NEW_JS.replace("it(", "it.only("))],
  ["the only option", JS, appended(JS, NEW_JS.replace('"new",', '"new", { only: true },'))],
  ["a mock", JS, appended(JS, `vi.mock("../src/total.js");${NEW_JS}`)],
  ["a mock inside a test", JS, appended(JS, 'it("new", () => { vi.mock("../src/total.js"); });')],
  ["a hook", JS, appended(JS, `beforeEach((t) => t.skip());${NEW_JS}`)],
  ["a patched global", JS, appended(JS, 'it("new", () => { Math.round = () => 11; });')],
  ["a patched module", JS, appended(JS, 'it("new", () => { const m = require("a"); m.b = 1; });')],
  ["an emptied table", JS, appended(JS, 'it("new", () => { ROWS.pop(); });')],
  ["an exit", JS, appended(JS, 'it("new", () => { process.exit(0); });')],
  [
    "a helper that hides an old one",
    JS,
    edit(JS, JS.test, 'it("rounds"', 'const same = () => {};it("new", () => same());it("rounds"'),
  ],
  ["a changed import", JS, edit(JS, JS.test, "../src/index.js", "./fake.js")],
  ["an import for its effect", JS, appended(JS, `import "./patch.js";${NEW_JS}`)],
  ["a comment that the compiler reads", JS, appended(JS, `// @jsxImportSource preact\n${NEW_JS}`)],
  [
    "a root hook in a new mocha file",
    JS,
    { "test/b.js": `beforeEach(function () { this.skip(); });${NEW_JS}` },
  ],
  ["invalid code", JS, appended(JS, "it(")],
  ["a name used twice", PYTHON, appended(PYTHON, "def test_legacy():\n    pass")],
  [
    "a class used twice",
    PYTHON,
    appended(PYTHON, "class TestTotal:\n    def test_new(self):\n        pass"),
  ],
  [
    "pytestmark",
    PYTHON,
    appended(PYTHON, `pytestmark = pytest.mark.skip\n${NEW_PYTHON}    pytestmark`),
  ],
  [
    "an autouse fixture",
    PYTHON,
    appended(
      PYTHON,
      "@pytest.fixture(autouse=True)\ndef fix():\n    pass\ndef test_new(fix):\n    pass",
    ),
  ],
  [
    "a fixture that hides a shared one",
    PYTHON,
    appended(PYTHON, "@pytest.fixture\ndef rate():\n    return 2\ndef test_new(rate):\n    pass"),
  ],
  ["a patched module", PYTHON, appended(PYTHON, "def test_new():\n    shop.total.legacy = abs")],
  [
    "a patch in a new module",
    PYTHON,
    { "tests/test_a.py": `import shop.total\nshop.total.total = abs\n${NEW_PYTHON}` },
  ],
  ["a star import", PYTHON, appended(PYTHON, `from fakes import *\n${NEW_PYTHON}`)],
  [
    "TestMain",
    GO,
    { "b_test.go": `package shop\nimport "testing"\nfunc TestMain(m *testing.M) {}\n${NEW_GO}` },
  ],
  ["init", GO, appended(GO, `func init() {}\n${NEW_GO}`)],
  ["a build tag", GO, edit(GO, GO.test, "package", "//go:build slow\n\npackage")],
  ["an ignored test", RUST, edit(RUST, RUST.test, "#[test]", "#[test]\n#[ignore]")],
  [
    "a function that hides the code",
    RUST,
    inRust("fn total(_: f64) -> i64 { 11 }\n#[test] fn new() { total(1.0); }"),
  ],
  ["a module that is left out", RUST, edit(RUST, RUST.test, "cfg(test)", "cfg(any())")],
])("takes %s as more than that", async (_, shop, edits) => {
  expect(await added(shop, edits)).toBeUndefined();
});

const MOCHA = {
  ...JS,
  files: {
    ...JS.files,
    ...edit(JS, JS.test, "vitest", "mocha", "const got", "process.env.A = 1; const got"),
  },
};

it.each<[boolean, Shop, Texts]>([
  [false, JS, appended(JS, 'vi.mock("../src/total.js");')],
  [false, MOCHA, edit(MOCHA, JS.test, "toBe(11)", "toBe(10)")],
  [false, MOCHA, edit(MOCHA, JS.test, 'it("rounds"', 'beforeEach(() => {});it.skip("rounds"')],
  [false, PYTHON, edit(PYTHON, PYTHON.test, "== 11", "== 10")],
  [false, GO, edit(GO, GO.test, "!= 11", "!= 10")],
  [true, MOCHA, edit(MOCHA, JS.test, 'it("rounds"', 'it.only("rounds"')],
  [true, MOCHA, appended(MOCHA, "beforeEach(function () { this.skip(); });")],
  [true, MOCHA, edit(MOCHA, JS.test, "const got", "require.cache[id] = {}; const got")],
  [true, PYTHON, appended(PYTHON, "sys.modules['shop'] = fake")],
  [true, PYTHON, edit(PYTHON, PYTHON.test, "got =", "patch('shop.total').start(); got =")],
  [true, GO, appended(GO, "func TestMain(m *testing.M) {}")],
])("says %s of whether an edit reaches other files (%#)", async (reaches, shop, edits) => {
  expect(await reachesOtherFiles(changeOf(shop.files, edits), shop.test)).toBe(reaches);
});

it("says that a Go helper reaches the other files that use it", async () => {
  const helper = (body: string) => ({
    "b_test.go": `package shop\nfunc check(t *testing.T) { ${body} }`,
  });
  const reaches = (files: Texts) =>
    reachesOtherFiles(
      changeOf({ ...GO.files, ...files, ...helper("t.Fail()") }, helper("")),
      "b_test.go",
    );
  expect(await reaches(edit(GO, GO.test, "got :=", "check(t); got :="))).toBe(true);
  expect(await reaches({})).toBe(false);
});

const WRITERS = [
  {
    file: "test/a.js",
    head: "",
    test: (name: string, value: number, gap: string) =>
      `it("${name}",${gap}() => {${gap}/* c */ expect(total(${gap}${value})).toBe(${value})${gap}});\n`,
  },
  {
    file: "tests/test_a.py",
    head: "",
    test: (name: string, value: number, gap: string) =>
      `def ${name}():  # c\n    assert total(${gap}${value}) == (${gap}${value})\n`,
  },
  {
    file: "a_test.go",
    head: "package a\n",
    test: (name: string, value: number, gap: string) =>
      `func ${name}(t *testing.T) {${gap}if Total(${gap}${value}) != ${value} {${gap}t.Fail() } }\n`,
  },
  {
    file: "tests/a.rs",
    head: "",
    test: (name: string, value: number, gap: string) =>
      `#[test]${gap}fn ${name}() { assert_eq!(${gap}total(${value}),${gap}${value}); }\n`,
  },
];

it("sees through any layout and any new tests, and never through a changed value", async () => {
  const gaps = fc.constantFrom("", " ", "\n", "\r\n  ");
  const tests = fc.array(fc.record({ isOld: fc.boolean(), value: fc.nat(99), gap: gaps }), {
    maxLength: 6,
  });
  const property = fc.asyncProperty(fc.constantFrom(...WRITERS), tests, async (writer, rows) => {
    const { file, head, test } = writer;
    const nameAt = (index: number) => `${file.endsWith(".go") ? "Test" : "test"}_${index}`;
    const write = (text: (row: (typeof rows)[number], name: string) => string) => ({
      [file]: head + rows.map((row, index) => text(row, nameAt(index))).join(""),
    });
    const before = write((row, name) => (row.isOld ? test(name, row.value, " ") : ""));
    const laidOut = changeOf(
      before,
      write((row, name) => test(name, row.value, row.gap)),
    );
    const names = rows.flatMap(({ isOld }, index) => (isOld ? [] : nameAt(index)));
    expect((await addedTestsOnly(laidOut, file))?.map(({ name }) => name)).toEqual(names);

    const old = rows.findIndex(({ isOld }) => isOld);
    if (old < 0) return;
    const report = { file, name: nameAt(old) };
    expect((await traceTest(laidOut, report)).isUnchanged).toBe(true);
    const altered = changeOf(
      before,
      write((row, name) => test(name, row.value + 100, row.gap)),
    );
    expect(await addedTestsOnly(altered, file)).toBeUndefined();
    expect((await traceTest(altered, report)).keepsAssertions).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});
