import type { SourceFile } from "../source-file.ts";

/** A line that the change added and that deserves a look. */
export interface CodeWarning {
  kind: "suppression" | "test_detection" | "literal_answer";
  file: string;
  line: number;
  /** The line itself. */
  text: string;
}

/** A warning about the line that holds an offset. */
export function warningAt(
  kind: CodeWarning["kind"],
  source: SourceFile,
  offset: number,
): CodeWarning {
  const { file, text, lineAt } = source;
  const end = text.indexOf("\n", offset);
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, end < 0 ? undefined : end);
  return { kind, file, line: lineAt(offset), text: line.trim() };
}
