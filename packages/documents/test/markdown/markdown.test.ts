import fc from "fast-check";
import { expect, test } from "vitest";
import { allInlines, findSections, parseMarkdown } from "../../src/index.ts";
import { codeSpans } from "../../src/markdown/inline.ts";

const NAMES = ["affected_files", "영향 파일", "Background"];
const titles = (text) => findSections(parseMarkdown(text).blocks, NAMES).map(({ title }) => title);

test.each([
  "## affected_files",
  "#### AFFECTED FILES",
  "## 3.1. Affected-files (4)",
  "## 📁 2) `affected_files`:",
  "## 1️⃣ 영향파일 목록",
  "## II. Affected files — draft",
  "## Step 2: Affected files",
  "Affected files\n---",
  "**Affected files**:",
  "\uFEFF## 영향 파일".normalize("NFD"),
  "<details>\n## Affected files",
])("%j heads a section", (heading) => {
  expect(titles(`${heading}\n- a\n`)).toHaveLength(1);
});

test.each([
  "```\n## affected_files\n```",
  "<!--\n\n## affected_files\n\n-->",
  "## Unaffected files",
  "## Backgrounding",
  "# Background job retries\n## Goal",
  "---\nbackground: x\n---\n",
])("%j heads none", (text) => {
  expect(titles(text)).toEqual([]);
});

test("a section runs to the next heading of its level, and knows its lines", () => {
  const { blocks, frontMatter } = parseMarkdown(
    "---\r\na: 1\r\n---\r\n## Background\r\n### More\r\n• [x] **one** `two` ~~`three`~~\r\n## Next\r\n",
  );
  const [section] = findSections(blocks, NAMES);
  expect(frontMatter).toBe("a: 1\n");
  expect(section).toMatchObject({
    line: 3,
    endLine: 6,
    blocks: [{ text: "More" }, { items: [{ text: "one two three", checked: true }] }],
  });
  expect(allInlines(section.blocks).flatMap(codeSpans)).toEqual(["two"]);
});

test("tables, images and tags read as they look", () => {
  const text = "| A | B |\n|-|-|\n| a \\| b<br><Gate> | ![x](<샷 1.png>) <img src='b.png'> |";
  expect(parseMarkdown(text).blocks).toMatchObject([
    {
      header: [{ text: "A" }, { text: "B" }],
      rows: [
        [{ text: "a | b\n<Gate>" }, { spans: [{ target: "샷 1.png" }, {}, { target: "b.png" }] }],
      ],
    },
  ]);
});

test("line endings change nothing", () => {
  const line = fc.constantFrom("## Background", "- a", "  - `b`", "```", "", "> c", "---", "<p>");
  const property = fc.property(fc.array(line), (lines) => {
    expect(parseMarkdown(lines.join("\r\n"))).toEqual(parseMarkdown(lines.join("\n")));
  });
  fc.assert(property, { seed: 1 });
});
