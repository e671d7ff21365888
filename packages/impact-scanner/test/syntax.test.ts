import { expect, test } from "vitest";
import { childOf, loadGrammar, ParseError, parseScript } from "../src/syntax.ts";

test.each([
  ["python", "# 한글\ndef total():\n    pass\n", "# 한글"],
  ["go", "package a\n/* 한글 */\nfunc total() {}\n", "/* 한글 */"],
  ["rust", "/* 한글 */\nfn total() {}\n", "/* 한글 */"],
])("the %s grammar gives a tree and the comments apart", async (name, text, comment) => {
  const grammar = await loadGrammar(name);
  const { children } = grammar.parse(text);
  expect(childOf(children.at(-1), "name").text).toBe("total");
  expect(children.some(({ type }) => type.includes("comment"))).toBe(false);
  expect(grammar.comments(text).map(({ start, end }) => text.slice(start, end))).toEqual([comment]);
  expect(() => grammar.parse(`${text}(((`)).toThrow(ParseError);
});

test("a script is parsed in the dialect of its file, as a module or as CommonJS", () => {
  const text = "// 한글\nconst a = <T>(b: T) => b;";
  const { program, comments } = parseScript("a.ts", text);
  expect(text.slice(program.body[0].start)).toBe("const a = <T>(b: T) => b;");
  expect(comments.map(({ value }) => value)).toEqual([" 한글"]);
  expect(parseScript("a.js", "return;").program.body).toHaveLength(1);
  expect(() => parseScript("a.js", text)).toThrow("line 2");
});
