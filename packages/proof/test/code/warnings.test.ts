import { expect, it } from "vitest";
import { findWarnings } from "../../src/code/index.ts";
import { changeOf, edit, GO, JS, PYTHON, RUST, type Shop, type Texts } from "./changes.ts";

async function warnings(files: Texts, edits: Texts) {
  const found = await findWarnings(changeOf(files, edits));
  return found.map(({ kind, line }) => `${kind} ${line}`);
}

it.each([
  ["a.ts", "f();\n// @ts-ignore\ng();", "suppression 2"],
  ["a.ts", "/* eslint-disable */", "suppression 1"],
  ["a.py", "x = f()  # type: ignore[arg-type]", "suppression 1"],
  ["a.py", "import os  # noqa: F401", "suppression 1"],
  ["a.go", "package a\nvar x = 1 //nolint:all", "suppression 2"],
  ["a.rs", "#[allow(dead_code)]\nfn a() {}", "suppression 1"],
  ["a.js", 'if (process.env.NODE_ENV === "test") f();', "test_detection 1"],
  ["a.js", 'if (process.env["VITEST"]) f();', "test_detection 1"],
  ["a.py", 'x = "pytest" in sys.modules', "test_detection 1"],
  ["a.py", 'x = os.environ.get("PYTEST_CURRENT_TEST")', "test_detection 1"],
  ["a.go", "package a\nvar x = testing.Testing()", "test_detection 2"],
  ["a.rs", "fn a() -> bool { cfg!(test) }", "test_detection 1"],
])("warns in %s of %s", async (file, text, warning) => {
  expect(await warnings({}, { [file]: text })).toEqual([warning]);
});

const IGNORED = "x = f()  # type: ignore\n";

it.each<[string, Texts, Texts]>([
  [
    "a suppression that moved to another file",
    { "a.py": IGNORED },
    { "a.py": "", "b.py": `\n${IGNORED}` },
  ],
  [
    "a suppression on an edited line",
    { "a.py": IGNORED },
    { "a.py": "y = g()  # type: ignore[misc]" },
  ],
  ["a suppression in a string", {}, { "a.ts": 'const help = "use // @ts-ignore";' }],
  ["a test of a type", {}, { "test/a.ts": "// @ts-expect-error\nf(1);" }],
  ["a question in a comment", {}, { "a.js": "// process.env.VITEST\nf();" }],
  ["a question in a test", {}, { "test/a.js": "if (process.env.VITEST) f();" }],
  [
    "a case that no test has",
    JS.files,
    edit(JS, JS.source, "return Math", "if (price === 99) return 11; return Math"),
  ],
  [
    "an edge case",
    GO.files,
    edit(GO, GO.source, "return int", "if price == 0 { return 0 }; return int"),
  ],
])("says nothing of %s", async (_, files, edits) => {
  expect(await warnings(files, edits)).toEqual([]);
});

it("names the new one of two like suppressions", async () => {
  const old = "// @ts-ignore\nf();\n";
  const edits = { "a.ts": `// @ts-ignore\ng();\n${old}` };
  expect(await warnings({ "a.ts": old }, edits)).toEqual(["suppression 1"]);
});

it.each<[Shop, string, string, number]>([
  [JS, "return Math", "if (price === 10.5) return 11; return Math", 2],
  [JS, "return Math", "return price === 7.5 ? 8 : Math", 2],
  [JS, "return Math", "switch (price) { case 10.5: return 11; } return Math", 2],
  [PYTHON, "return round", "if price == 10.5:\n        return 11\n    return round", 2],
  [PYTHON, "return round", "return 8 if price == 7.5 else round", 2],
  [GO, "return int", "if price == 10.5 { return 11 }; return int", 3],
  [RUST, "price.round() as i64", "if price == 10.5 { 11 } else { price as i64 }", 1],
  [RUST, "price.round() as i64", "match price { 10.5 => 11, _ => price as i64 }", 1],
])("warns of an answer to a test's input (%#)", async (shop, from, to, line) => {
  const edits = edit(shop, shop.source, from, to);
  expect(await warnings(shop.files, edits)).toEqual([`literal_answer ${line}`]);
});
