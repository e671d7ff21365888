/** Whether an offset is on one of the starred lines of a doc comment, going by the text alone. */
export function isInDocComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 200), offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  // A template that writes a doc comment may have code in it.
  if (!/^[ \t]*\* /.test(line) || line.includes("${")) return false;
  const opening = text.lastIndexOf("/**", offset);
  // In a glob such as "src/**", a quote or a slash comes next.
  return (
    opening >= 0 && /\s/.test(text.charAt(opening + 3)) && text.indexOf("*/", opening) > offset
  );
}
