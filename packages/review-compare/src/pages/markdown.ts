/** Someone else's text as one line that Markdown shows as it is. An `_` inside a word is no markup. */
export function literal(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\|`*[\]<&]|~(?=~)|(?<=~)~|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&");
}

/** A Markdown table. No cell can break it. */
export function markdownTable(header: string[], rows: (string | number)[][]): string {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => literal(String(cell)) || "—").join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}
