/** Whether an offset is on one of the starred lines of a doc comment, going by the text alone. */
export function isInDocComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 200), offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (!/^[ \t]*\* /.test(line)) return false;
  return text.lastIndexOf("/**", offset) > text.lastIndexOf("*/", offset);
}
