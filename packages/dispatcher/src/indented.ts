/** Other people's texts as a Markdown code block. Indented, it is one that no line of theirs can end. */
export function indented(texts: readonly string[]): string {
  const lines = texts.flatMap((text) => text.split(/\r\n|\r|\n/));
  return lines.map((line) => `    ${line}`).join("\n");
}
