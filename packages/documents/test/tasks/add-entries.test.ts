import fc from "fast-check";
import { expect, test } from "vitest";
import { addEntries, parseTask } from "../../src/index.ts";

const add = (text, entries = ["n.ts"], list = "affected_files") =>
  addEntries({ text, task: parseTask(text, "task-1") }, list, entries)?.text;

test.each([
  ["Fix it.", "Fix it.\n\n## affected_files\n- `n.ts`\n"],
  ["Fix it.\r\n", "Fix it.\r\n\r\n## affected_files\r\n- `n.ts`\r\n"],
  ["```\ncut", "```\ncut\n```\n\n## affected_files\n- `n.ts`\n"],
  ["# A\n# Do not change\n", "# A\n# Do not change\n\n# affected_files\n- `n.ts`\n"],
  ["## 영향 파일\n- a.ts\n\n## B\n", "## 영향 파일\n- a.ts\n- `n.ts`\n\n## B\n"],
  ["## 영향 파일\n## B\n", "## 영향 파일\n- `n.ts`\n\n## B\n"],
  ["## 영향 파일\n\n### 변경 금지\n- a.ts\n", "## 영향 파일\n- `n.ts`\n\n### 변경 금지\n- a.ts\n"],
  ["## 영향 파일\n변경 금지:\n- a.ts\n", "## 영향 파일\n- `n.ts`\n\n변경 금지:\n- a.ts\n"],
  ["## 영향 파일\n- ./n.ts\n", "## 영향 파일\n- ./n.ts\n"],
])("%j becomes %j", (text, expected) => {
  expect(add(text)).toBe(expected);
});

test("odd names and commands read back as they were", () => {
  expect(add("", ["my notes.ts", "한글/a_(1).py", ".env.example", "run"])).toContain("- `run`");
  expect(add("", ["grep -q '`x`' a"], "goal_assertions")).toContain("- `` grep -q '`x`' a ``");
});

test("every line of the author's stays, in order, and adding again changes nothing", () => {
  const line = fc.constantFrom(
    ...["# T", "## affected_files", "### 변경 금지", "**New**", "Do not change:", "- `a.ts`"],
    ...["  - b.ts", "text", "", "```", "> q", "| a |", "|-|", "<!--", "-->"],
  );
  const property = fc.property(fc.array(line, { size: "medium" }), (lines) => {
    const text = lines.map((each) => `${each}\n`).join("");
    const added = add(text);
    const rest = added.split("\n");
    for (const each of lines) expect(rest.splice(0, rest.indexOf(each) + 1).at(-1)).toBe(each);
    expect(add(added)).toBe(added);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
