import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shellWords } from "../src/quote.ts";

test("a shell reads quoted words back as they were", () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(..."a-!{,} '\"\\$*~=#\n한") }), {
    seed: 1,
    numRuns: 300,
  });
  const printed = execFileSync("sh", ["-c", shellWords(["printf", "%s\\0", ...words])]);
  expect(printed.toString().split("\0").slice(0, -1)).toEqual(words);
});

test.each([
  [["git", "log", "--format=raw", "src/a.ts"], "git log --format=raw src/a.ts"],
  [["A=b", "=c", ""], "'A=b' '=c' ''"],
  [["echo", "it's"], "echo 'it'\\''s'"],
])("quotes %j only where it must", (words, text) => {
  expect(shellWords(words)).toBe(text);
});
