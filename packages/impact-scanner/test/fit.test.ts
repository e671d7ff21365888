import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scanEdit } from "./scanning.ts";

const FITS = undefined;

/** Why `user` is broken once `file` has gone from `before` to `after`. */
async function reasonFor(file, before, after, user, editedUser = undefined) {
  const name = file.replace("a.", "user.");
  const edits = { [file]: after, ...(editedUser && { [name]: editedUser }) };
  const impact = await scanEdit({ [file]: before, [name]: user }, edits);
  expect(impact.incomplete).toEqual([]);
  expect(impact.changed_symbols).not.toEqual([]);
  return impact.broken_references[0]?.reason;
}

describe("in TypeScript", () => {
  const judge = (before, after, use) =>
    reasonFor("a.tsx", `export ${before}`, `export ${after}`, `import { F } from "./a";\n${use}`);

  test.each([
    ["a: A", "a: A, b?: B", "F(x)", FITS],
    ["a: A", "a: A, b = 1", "F(x)", FITS],
    ["a: A", "a: A, ...rest: B[]", "F(x)", FITS],
    ["a: A", "renamed: A", "F(x)", FITS],
    ["a: A", "this: T, a: A", "F(x)", FITS],
    ["a: A", "a: A, b: B", "F(x)", "does not give b"],
    ["a: A", "a: A, b: B", "F(...all)", FITS],
    ["a: A", "a: A, b: B", "list.map(F)", FITS],
    ["a: A", "a: A, b: B", "function g(F) { F(x) }", FITS],
    ["a: A", "a: A, b: B", "const g = F; g(x)", "does not give b"],
    ["a: A, b?: B", "a: A, b: B", "F(x, y)", FITS],
    ["a: A, b?: B", "a: A, b: B", "F(x, y);\nconst g = () => F(x)", "does not give b"],
    ["a: A, b?: B", "a: A", "F(x)", FITS],
    ["a: A, b?: B", "a: A", "F(x, y)", "gives too many arguments"],
    ["a: A, b: B", "b: B, a: A", "F(x, y)", "gives a in the place of b"],
    ["a: A, b?: B", "a: A, c?: C, b?: B", "F(x)", FITS],
    ["a: A, b?: B", "a: A, c?: C, b?: B", "F(x, y)", "gives b in the place of c"],
    ["a: number", "a: number | string", "F(1)", FITS],
    ["a: number", "a: Amount", "F(1)", FITS],
    ["a: number", "a: string", "F(x)", FITS],
    ["a: number", "a: string", "F(1)", "gives another type for a"],
    ["a: string", "a: string[]", "F('x')", "gives another type for a"],
    ["a: 'x' | 'y'", "a: 'x'", "F('x')", FITS],
    ["a: 'x' | 'y'", "a: 'x'", "F('y')", "gives another type for a"],
    ["p: { a: 1 }", "p: { a: 1; b?: 1 }", "<F a={1} key='k' />", FITS],
    ["p: { a: 1 }", "p: { a: 1; b: 1 }", "<F {...props} />", FITS],
    ["p: { a: 1 }", "p: { a: 1; b: 1 }", "<F a={1} key='k' />", "does not give b"],
    ["p: { a?: 1 }", "p: { b?: 1 }", "F({ a: 1 })", "gives a, which is gone"],
    ["a: A, b: B", "a: A, renamed: B, c?: C", "F(x)", FITS],
  ])("(%s) → (%s), at %j", async (before, after, use, reason) => {
    expect(await judge(`function F(${before}) {}`, `function F(${after}) {}`, use)).toBe(reason);
  });

  test.each([
    ["const F = () => 1", "const F = async () => 1", "await F()", FITS],
    ["const F = () => 1", "const F = async () => 1", "F().then(go)", FITS],
    ["const F = () => x", "const F = async () => x", "F().size", "does not await the result"],
    ["const F = (): number => 1", "const F = (): string => ''", "log(F())", FITS],
    [
      "const F = (): number => 1",
      "const F = (): string => ''",
      "F() * 2",
      "expects a value of another type",
    ],
    [
      "function F(a: A) {}",
      "function F(a: A): R; export function F(a: A, b: B): R; export function F(a: A, b?: B) {}",
      "F(x)",
      FITS,
    ],
    ["class F {}", "class F { constructor(a: A) {} }", "new F()", "does not give a"],
    ["class F { a() {} b() {} }", "class F { b() {} }", "new F().b()", FITS],
    ["class F { a() {} }", "class F {}", "const f = new F();\nf.a()", "uses a, which is gone"],
    ["class F { a() {} }", "class F {}", "(f: F) => f.a()", "uses a, which is gone"],
    ["class F { a() {} }", "class F {}", "() => { let f = new F(); f = g; f.a() }", FITS],
    ["class F { a() {} }", "class F extends G {}", "new F().a()", FITS],
    ["class F { a = 1 }", "class F { constructor(public a = 1) {} }", "new F().a", FITS],
    [
      "class F { a() {} }",
      "class F { a(b: B) {} }",
      "() => { const f = new F(); f.a() }",
      "does not give b",
    ],
    ["enum F { A, B }", "enum F { A }", "F.A", FITS],
    ["enum F { A, B }", "enum F { A }", "F.B", "uses B, which is gone"],
    ["const F = { a() {} }", "const F = { ...more }", "F.a()", FITS],
    ["interface F { a: 1 }", "interface F { a: 1; b: 1 }", "(f: F) => f.a", FITS],
    [
      "interface F { a: 1 }",
      "interface F { a: 1; b: 1 }",
      "const f: F = { a: 1 }",
      "does not give b",
    ],
    ["type F = { a: 1 }", "type F = { b: 1 }", "({ a }: F) => a", "uses a, which is gone"],
    [
      "function F(p: P) {}\ninterface P { a?: 1 }",
      "function F(p: P) {}\ninterface P { a: 1 }",
      "<F />",
      "does not give a",
    ],
  ])("%j → %j, at %j", async (before, after, use, reason) => {
    expect(await judge(before, after, use)).toBe(reason);
  });

  test("a call is broken exactly when its number of arguments was allowed and no longer is", async () => {
    const count = fc.nat(2);
    const arity = fc.record({ required: count, optional: count });
    const declare = ({ required, optional }, result) => {
      const mark = (n) => (n < required ? "" : "?");
      const parameters = Array.from(
        { length: required + optional },
        (_, n) => `p${n}${mark(n)}: A`,
      );
      return `function F(${parameters}): ${result} {}`;
    };
    const property = fc.asyncProperty(arity, arity, fc.nat(2), async (before, after, extra) => {
      const given = before.required + Math.min(extra, before.optional);
      const use = `F(${Array(given).fill("x")})`;
      const reason = await judge(declare(before, "B"), declare(after, "C"), use);
      const isAllowed = given >= after.required && given <= after.required + after.optional;
      expect(reason === FITS).toBe(isAllowed);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test.each([
    ["a: A, b: B, c: C", "// Checked.\nF(x, y)", "does not give c"],
    ["a: A, b: B, c: C", "F(x, y, z)", FITS],
    ["b: B, a: A", "F(y, x)", FITS],
  ])("(a, b) → (%s), in a file that is edited to %j", async (after, edited, reason) => {
    const declare = (parameters) => `export function F(${parameters}) {}`;
    const user = (use) => `import { F } from "./a";\n${use}`;
    const sides = [declare("a: A, b: B"), declare(after), user("F(x, y)"), user(edited)];
    expect(await reasonFor("a.ts", ...sides)).toBe(reason);
  });
});

describe("in plain JavaScript, a parameter is required if the function needs it", () => {
  test.each([
    ["function f(a, b) { return a * b }", "does not give b"],
    ["function f(a, b) { return a }", FITS],
    ["function f(a, b) { return b ? a * b : a }", FITS],
    ["function f(a, b) { return a * (b ?? 1) }", FITS],
    ["/** @param {number} [b] */\nfunction f(a, b) { return g(a, b) }", FITS],
    ["function f() { return arguments[0] }", FITS],
    ["function f() { return 1 }", "gives too many arguments"],
  ])("%j", async (after, reason) => {
    const exported = (code) => `${code}\nexports.f = f;`;
    const before = exported("function f(a) { return a + 0 }");
    expect(await reasonFor("a.js", before, exported(after), 'require("./a").f(1)')).toBe(reason);
  });
});

test.each([
  ['const { f } = require("./a");\nf();', FITS],
  ['const a = require("./a");\na.f();', FITS],
  ['import a from "./a";\nconst { f } = a;', FITS],
  ['const f = require("./a");\nf(); // Checked.', "calls what is no function"],
])("once module.exports holds names in place of a function, %j", async (user, reason) => {
  const [before, after] = ["f", "{ f }"].map(
    (value) => `function f() {}\nmodule.exports = ${value};`,
  );
  expect(await reasonFor("a.js", before, after, 'require("./a")()', user)).toBe(reason);
});

describe("in Python", () => {
  const judge = (before, after, use) =>
    reasonFor("a.py", before, after, `import a\nfrom a import F\n${use}\n`);

  test.each([
    ["a", "a, b=1", "F(x)", FITS],
    ["a", "a: int, *rest, **options", "F(x)", FITS],
    ["a", "a, b", "F(x)", "does not give b"],
    ["a", "a, b", "a.F(x for x in y)", "does not give b"],
    ["a", "a, b", "F(*all)", FITS],
    ["a", "a, *, b", "F(x, **options)", FITS],
    ["a", "renamed", "F(x)", FITS],
    ["a=1", "renamed=1", "F(a=x)", "gives a, which is gone"],
    ["a=1", "**options", "F(a=x)", FITS],
    ["a, b=1", "a, *, b=1", "F(x, b=y)", FITS],
    ["a, b=1", "a, *, b=1", "F(x, y)", "gives too many arguments"],
    ["a=1", "a=1, /", "F(a=x)", "gives a, which is gone"],
    ["a, b", "b, a", "F(a=x, b=y)", FITS],
    ["a, b", "b, a", "F(x, y)", "gives a in the place of b"],
    ["a: int", "a: float | None", "F(1)", FITS],
    ["a: int", "a: list[int]", "F(1)", "gives another type for a"],
  ])("(%s) → (%s), at %j", async (before, after, use, reason) => {
    expect(await judge(`def F(${before}): ...`, `def F(${after}): ...`, use)).toBe(reason);
  });

  const withMethod = "class F:\n def a(self): ...";
  const withField = "@dataclass\nclass F:\n a: int";
  test.each([
    ["@inject\ndef F(): ...", "@inject\ndef F(a): ...", "F()", FITS],
    [withMethod, "class F:\n def __init__(self, b): ...", "F()", "does not give b"],
    [withMethod, "class F: ...", "f = F()\nf.a()", "uses a, which is gone"],
    [withMethod, "class F: ...", "def g(f: F):\n f.a()", "uses a, which is gone"],
    [withMethod, "class F: ...", "def g():\n f = F()\n f = h()\n f.a()", FITS],
    [withMethod, "class F(G): ...", "F().a()", FITS],
    [withMethod, "class F:\n def __init__(self): self.a = g", "F().a()", FITS],
    [withMethod, "class F:\n @staticmethod\n def a(): ...", "F().a()", FITS],
    [withMethod, "class F:\n def a(self, b): ...", "def g():\n f = F()\n f.a()", "does not give b"],
    [withField, `${withField}\n b: int = 0`, "F(1)", FITS],
    [withField, `${withField}\n b: int`, "F(1)", "does not give b"],
  ])("%j → %j, at %j", async (before, after, use, reason) => {
    expect(await judge(before, after, use)).toBe(reason);
  });
});

describe("a name that the source no longer defines", () => {
  const python = ["a.py", "def f(): ...", "from a import f\nf()"];
  const script = ["a.js", "exports.f = () => 1;", 'const { f } = require("./a");\nf();'];
  const GONE = "still uses the removed name";

  test.each([
    [python, "def g(): ...", GONE],
    [python, "def __getattr__(name):\n if name == 'g': return 1", GONE],
    [python, "def __getattr__(name):\n if name == 'f': return 1", FITS],
    [python, "globals().update(more)", FITS],
    [python, "from installed import *", FITS],
    [script, "module.exports = function g() {};", GONE],
    [script, "module.exports = new Program();", FITS],
    [script, 'export * from "installed";', FITS],
  ])("may be there at run time, case %#", async ([file, before, user], after, reason) => {
    expect(await reasonFor(file, before, after, user)).toBe(reason);
  });

  test.each([
    ["def f(): return 2", []],
    ["def f(a): return 2", ["does not give a"]],
  ])("is judged by what a star now brings in its place: %j", async (moved, reasons) => {
    const files = {
      "p/__init__.py": "from .a import *\nfrom .b import *",
      "p/a.py": "def f(): return 1",
      "p/b.py": "",
      "user.py": "from p import f\nf()",
    };
    const impact = await scanEdit(files, { "p/a.py": "", "p/b.py": moved });
    expect(impact.unmodified_references).toMatchObject([{ file: "user.py" }]);
    expect(impact.broken_references.map(({ reason }) => reason)).toEqual(reasons);
  });

  test("is not missed when its package has become a module", async () => {
    const files = {
      "p/__init__.py": "",
      "p/a/__init__.py": "def f(): ...",
      "user.py": "import p\np.a.f()",
    };
    const impact = await scanEdit(files, { "p/a/__init__.py": null, "p/a.py": "def f(): ..." });
    expect(impact.gate_result).toBe("PASS");
  });
});
