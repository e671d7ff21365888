import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changeJson, parseJson } from "../src/index.ts";

function changed(text: string, path: string[], value: unknown) {
  const file = join(makeFolder({ "a.json": text }), "a.json");
  changeJson(file, [[path, value]]);
  return readFileSync(file, "utf8");
}

test.each([
  ["{}", '{ "a": { "b": 2 } }'],
  ['{"a":{"b":1 /* why */}}', '{"a":{"b":2 /* why */}}'],
  ['{"x":[1,2]}', '{"x":[1,2], "a": { "b": 2 }}'],
  ['{\n    "x": 1 // why\n}\n', '{\n    "x": 1, // why\n    "a": { "b": 2 }\n}\n'],
  ['{\r\n\t"x": 1,\r\n}', '{\r\n\t"x": 1,\r\n\t"a": { "b": 2 },\r\n}'],
])("setting a.b in %j changes nothing else", (before, after) => {
  expect(changed(before, ["a", "b"], 2)).toBe(after);
});

test("a property can be added wherever the comments and the commas stand", () => {
  const gap = fc
    .array(fc.constantFrom(" ", "\n", "\r\n", "/* , */", "/* a\nb */", "// c,\n"), { maxLength: 3 })
    .map((parts) => parts.join(""));
  const member = fc.constantFrom(["", ""], ['"x": 1', ""], ['"x": 1', ","]);
  fc.assert(
    fc.property(gap, member, gap, gap, (first, [property, comma], second, third) => {
      const before = `{${first}${property}${second}${comma}${third}}`;
      const after = changed(before, ["a"], 2);
      expect(parseJson(after, "a.json")).toEqual(property ? { x: 1, a: 2 } : { a: 2 });
      expect(after.replace(/,| ?"a": 2|\s/g, "")).toBe(before.replace(/,|\s/g, ""));
    }),
    { seed: 1, numRuns: 300 },
  );
});
