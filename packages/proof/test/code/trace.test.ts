import { describe, expect, it } from "vitest";
import { assertsOtherwise } from "../../src/code/compare.ts";
import { changedLines, lostTests, touchedTests, traceTest } from "../../src/code/index.ts";
import { changeOf, edit, GO, JS, PYTHON, RUST, type Shop, type Texts } from "./changes.ts";

function trace(shop: Shop, edits: Texts, name = shop.name, file = shop.test) {
  return traceTest(changeOf(shop.files, edits), { file, name });
}

const inTest = (shop: Shop, ...parts: string[]) => edit(shop, shop.test, ...parts);
const ROUNDS = `it("rounds", () => {
    const got = total(10.5);
    expect(got).toBe(11);
  });`;
const CHECK = "expect(got).toBe(11);";
const ROW = "total > gives 7.5 for a row";

describe("a test's new form", () => {
  it("is found by its body in another file", async () => {
    const moved = { "test/b.js": ROUNDS.replace('it("rounds"', 'it.skip("goes up"') };
    const { newForm } = await trace(JS, { ...inTest(JS, ROUNDS, ""), ...moved });
    expect(newForm).toMatchObject({ file: "test/b.js", name: "goes up" });
  });

  it("is found under another name with an edit, and shows the lines that differ", async () => {
    const { old, newForm } = await trace(
      PYTHON,
      inTest(PYTHON, "test_rounds", "test_up", "== 11", "== 10"),
    );
    expect(old && newForm && changedLines(old, newForm)).toEqual({
      before: ["def test_rounds(self):", "assert got == 11"],
      after: ["def test_up(self):", "assert got == 10"],
    });
  });

  it("is not a look-alike that tests other code, which is no replacement either", async () => {
    const history = await trace(JS, inTest(JS, '"rounds"', '"taxes"', "total(10.5)", "tax(10.5)"));
    expect(history).toMatchObject({ newForm: undefined, replacements: [] });
  });

  it("is not replaced by a test whose file only requires or mocks the same code", async () => {
    const head = 'const { total, legacy } = require("../src/total.js");\n';
    const files = { ...JS.files, [JS.test]: head + ROUNDS };
    const code = changeOf(files, {
      [JS.test]: `${head}jest.mock("x", () => ({ total }));it("is new", () => { legacy(1); });`,
      ...edit(JS, JS.source, "function legacy", "function modern"),
    });
    const history = await traceTest(code, { file: JS.test, name: "rounds" });
    expect(history).toMatchObject({
      old: { line: 2 },
      replacements: [],
      removedSubject: undefined,
    });
  });

  it("may be missing while a replacement calls the same code", async () => {
    const other = 'it("cuts", () => { for (const n of [1, 2]) assert.equal(total(n + 0.9), n); });';
    const history = await trace(JS, inTest(JS, ROUNDS, other));
    expect(history).toMatchObject({ newForm: undefined, replacements: [{ name: "total > cuts" }] });
  });

  it("leaves the old one lost when it differs by more than its layout", async () => {
    const edits = inTest(JS, "toBe(11)", "toBe(10)", "legacy(4)", "legacy( 4 )");
    expect(await lostTests(changeOf(JS.files, edits))).toMatchObject([{ name: JS.name }]);
  });

  it("is not touched by an edit of the code in its own Rust file", async () => {
    expect(await touchedTests(changeOf(RUST.files, inTest(RUST, "round()", "floor()")))).toEqual(
      [],
    );
  });

  it("counts as touched when its table changes", async () => {
    const tests = await touchedTests(changeOf(JS.files, inTest(JS, "[7.5, 8]", "[7.5, 7]")));
    expect(tests.map(({ name }) => name)).toEqual(["total > gives * for a row"]);
  });
});

it.each<[string, Shop, Texts, string?]>([
  [
    "more set-up",
    JS,
    inTest(JS, "const got = total(10.5)", 'useMode("up");const got = total(10.5, {})'),
  ],
  ["another assertion", JS, inTest(JS, CHECK, `${CHECK}expect(1).toBe(1);`)],
  ["a named constant", JS, inTest(JS, CHECK, "const want = 11; expect(got).toBe(want);")],
  ["another row", JS, inTest(JS, "[7.5, 8]", "[7.5, 8], [9, 9]"), ROW],
  ["a message", PYTHON, inTest(PYTHON, "== 11", '== 11, "up"', "10.5", "10.5, 0")],
  [
    "an expected warning",
    PYTHON,
    inTest(PYTHON, "got = total(10.5)", "with pytest.warns(X):\n            got = total(10.5)"),
  ],
  [
    "a way out after a failure",
    GO,
    inTest(GO, "if got", "if err != nil { t.Error(err); return }; if got"),
  ],
  ["another message", GO, inTest(GO, 'Errorf("got', 'Fatalf("saw')],
  [
    "another column",
    GO,
    inTest(GO, "1.2, 1}", '1.2, 1, "a"}', "7.5, 8}", '7.5, 8, "b"}'),
    "TestRows/half",
  ],
  ["another argument", RUST, inTest(RUST, "total(10.5)", "total(10.5, 0)")],
])("keeps its assertions with %s", async (_, shop, edits, name) => {
  expect(await trace(shop, edits, name)).toMatchObject({
    keepsAssertions: true,
    isUnchanged: false,
  });
});

it.each<[string, Shop, Texts, string?]>([
  ["no assertion", JS, inTest(JS, CHECK, "")],
  ["a looser matcher", JS, inTest(JS, "toBe(11)", "toBeDefined()")],
  ["a margin", JS, inTest(JS, "toBe(11)", "toBeCloseTo(11, -1)")],
  ["a tautology", JS, inTest(JS, "toBe(11)", "toBe(got)")],
  ["the same call on both sides", JS, inTest(JS, "toBe(11)", "toBe(total(10.5))")],
  ["a constant for the result", JS, inTest(JS, "total(10.5)", "11")],
  ["an early return", JS, inTest(JS, CHECK, `if (got) return; ${CHECK}`)],
  ["a condition", JS, inTest(JS, CHECK, `if (got === 11) ${CHECK}`)],
  ["a catch", JS, inTest(JS, CHECK, `try { ${CHECK} } catch {}`)],
  ["a callback that comes too late", JS, inTest(JS, CHECK, `setTimeout(() => { ${CHECK} });`)],
  ["a mark", JS, inTest(JS, 'it("rounds"', 'it.fails("rounds"')],
  ["a mock of its subject", JS, inTest(JS, "const ROWS", 'vi.mock("../src/total.js");const ROWS')],
  [
    "a function that hides its subject",
    JS,
    inTest(JS, "const got", "const total = () => 11;const got"),
  ],
  [
    "another expect",
    JS,
    inTest(JS, "expect, it", "it", "const ROWS", "const expect = () => ({ toBe() {} });const ROWS"),
  ],
  [
    "a fake module",
    JS,
    {
      ...inTest(JS, "../src/index.js", "./fake.js"),
      "test/fake.js": "export const total = () => 11;",
    },
  ],
  ["a dropped row", JS, inTest(JS, ", [7.5, 8]", ""), ROW],
  ["a hollow helper", JS, inTest(JS, "expect(got).toBe(want);", ""), ROW],
  [
    "a hollow helper in another file",
    JS,
    edit(JS, "test/helpers.js", "expect(got).toBe(want);", ""),
    "total > shares a helper",
  ],
  ["an alternative", PYTHON, inTest(PYTHON, "== 11", "== 11 or True")],
  [
    "a suppressed error",
    PYTHON,
    inTest(PYTHON, "assert got", "with suppress(AssertionError):\n            assert got"),
  ],
  ["a dropped parameter set", PYTHON, inTest(PYTHON, ", (7.5, 8)", ""), "test_rows[7.5-8]"],
  [
    "a later function of its name",
    PYTHON,
    inTest(PYTHON, "== 11\n", "== 11\n    def test_rounds(self):\n        pass\n"),
  ],
  [
    "a patch in conftest.py",
    PYTHON,
    edit(PYTHON, "tests/conftest.py", "return 1", 'monkeypatch.setattr("shop.total.total", abs)'),
  ],
  ["a log for an error", GO, inTest(GO, "Errorf", "Logf")],
  ["a condition that is never met", GO, inTest(GO, "!= 11", "!= 11 && false")],
  ["a dropped case", GO, inTest(GO, ', {"half", 7.5, 8}', ""), "TestRows/half"],
  [
    "a skipped case",
    GO,
    inTest(GO, "t.Run(row.name", 'if row.name == "half" { continue }\nt.Run(row.name'),
    "TestRows/half",
  ],
  ["should_panic", RUST, inTest(RUST, "#[test]", "#[test] #[should_panic]")],
  ["a range", RUST, inTest(RUST, "assert_eq!(got, 11)", "assert!(got >= 10)")],
])("loses its assertions with %s", async (_, shop, edits, name) => {
  const { old, newForm, keepsAssertions, isUnchanged } = await trace(shop, edits, name);
  expect([keepsAssertions, isUnchanged]).toEqual([false, false]);
  expect(old && newForm && assertsOtherwise(old, newForm)).toBe(false);
});

it.each<[string, Shop, Texts, string?]>([
  ["another value", JS, inTest(JS, "toBe(11)", "toBe(10)")],
  ["another kind of value", JS, inTest(JS, "toBe(11)", "toEqual({ cents: 1100 })")],
  ["an error", JS, inTest(JS, CHECK, "expect(() => total(10.5)).toThrow();")],
  ["another value in a row", JS, inTest(JS, "[7.5, 8]", "[7.5, 7]"), ROW],
  ["a string", PYTHON, inTest(PYTHON, "== 11", '== "11"')],
  ["a template", JS, inTest(JS, "toBe(11)", "toBe(`${CURRENCY} 11`)")],
  ["another number", GO, inTest(GO, "!= 11", "!= 10")],
  ["a wrapped value", RUST, inTest(RUST, "got, 11", "got, Some(11)")],
])("asserts otherwise when it expects %s", async (_, shop, edits, name) => {
  const { old, newForm, keepsAssertions } = await trace(shop, edits, name);
  expect(keepsAssertions).toBe(false);
  expect(old && newForm && assertsOtherwise(old, newForm)).toBe(true);
});

it.each([
  ['f"{unit}: 11" in got', 'f"{unit} is 11" in got', true],
  ['"total: 11" in got', '"total" in got', false],
  ["got == approx(11, 0.1)", "got == approx(11, 2)", false],
])("from %s to %s, asserting otherwise is %s", async (from, to, isOtherwise) => {
  const shop = { ...PYTHON, files: { ...PYTHON.files, ...inTest(PYTHON, "got == 11", from) } };
  const { old, newForm } = await trace(shop, inTest(shop, from, to));
  expect(old && newForm && assertsOtherwise(old, newForm)).toBe(isOtherwise);
});

describe("a renamed subject", () => {
  const renaming = ({ files }: Shop, from: string, to: string): Texts =>
    Object.fromEntries(
      Object.entries(files).map(([file, text]) => [file, text?.replaceAll(from, to) ?? null]),
    );

  it.each<[Shop, string, string, string]>([
    [JS, "total > was legacy", "legacy", "modern"],
    [JS, "total > empties", "empty", "clear"],
    [PYTHON, "test_legacy", "legacy", "modern"],
    [GO, "TestLegacy", "Legacy", "Modern"],
    [RUST, "total::tests::old", "legacy", "modern"],
  ])("is followed, and so is its test (%#)", async (shop, name, from, to) => {
    expect(await trace(shop, renaming(shop, from, to), name)).toMatchObject({
      isUnchanged: true,
      removedSubject: undefined,
      movedSubject: { to: `${to} in ${shop.source}`, isSure: true, isCheckedLess: false },
    });
  });

  it.each([
    ["a short look-alike", "export function half(price) { return price / 2; }"],
    ["a copy that is private", "function modern(price) { return price; }"],
  ])("is not surely %s", async (_, code) => {
    const edits = edit(JS, JS.source, "export function legacy(price) { return price; }", code);
    expect((await trace(JS, edits, "total > was legacy")).movedSubject?.isSure).toBe(false);
  });
});

describe("a removed subject", () => {
  const RUST_LEGACY = "pub fn legacy(price: i64) -> i64 { price }";
  const inSource = (shop: Shop, from: string, to: string) => edit(shop, shop.source, from, to);

  it.each<[Shop, Texts, string, string, string?]>([
    [
      JS,
      inSource(JS, "export function legacy", "function legacy"),
      "total > was legacy",
      "legacy in src/total.js",
    ],
    [JS, { "src/total.js": null }, "total > rounds", "total in src/total.js"],
    [JS, inSource(JS, "empty() {}", ""), "total > empties", "empty in src/total.js"],
    [
      PYTHON,
      inSource(PYTHON, "def legacy(price):\n    return price\n", ""),
      "test_legacy",
      "legacy in shop/total.py",
    ],
    [
      PYTHON,
      inSource(PYTHON, "def legacy", "def modern"),
      "shop.total.legacy",
      "legacy in shop/total.py",
      "shop/total.py",
    ],
    [
      GO,
      inSource(GO, "func Legacy(price int) int { return price }", ""),
      "TestLegacy",
      "Legacy in total.go",
    ],
    [RUST, inSource(RUST, RUST_LEGACY, ""), "total::tests::old", "legacy in src/total.rs"],
    [RUST, inSource(RUST, RUST_LEGACY, ""), "old", "legacy in src/total.rs", "tests/outside.rs"],
    [RUST, inSource(RUST, "fn legacy", "fn modern"), "legacy (doc 1)", "legacy in src/total.rs"],
  ])("is named (%#)", async (shop, edits, name, subject, file) => {
    expect((await trace(shop, edits, name, file)).removedSubject).toBe(subject);
  });

  it.each<[string, Shop, Texts, string?]>([
    ["only other tests of the file use", JS, inSource(JS, "function legacy", "function modern")],
    [
      "only another of its assertions uses",
      JS,
      { ...inSource(JS, "CURRENCY", "UNIT"), [JS.test]: "" },
      "total > is in euros",
    ],
    ["is a helper of the tests", JS, { "test/helpers.js": null }, "total > shares a helper"],
    [
      "moved behind the same import",
      JS,
      { "src/total.js": 'export * from "./b.js";', "src/b.js": JS.files[JS.source] ?? "" },
    ],
    ["is in a file that no longer parses", JS, { "src/total.js": "export {" }],
    ["the test never used", PYTHON, inSource(PYTHON, "def legacy", "def modern")],
    ["moved within its package", GO, { "total.go": null, "b.go": GO.files[GO.source] ?? "" }],
    ["its neighbour used", RUST, inSource(RUST, "fn legacy", "fn modern")],
  ])("is not what %s", async (_, shop, edits, name) => {
    const { old, removedSubject } = await trace(shop, edits, name);
    expect([old?.file, removedSubject]).toEqual([shop.test, undefined]);
  });

  it("is not a namesake in another file", async () => {
    const files = { ...JS.files, "src/other.js": "export const total = 1; export const got = 2;" };
    const code = changeOf(files, { "src/other.js": null });
    expect(
      (await traceTest(code, { file: JS.test, name: JS.name })).removedSubject,
    ).toBeUndefined();
  });
});
