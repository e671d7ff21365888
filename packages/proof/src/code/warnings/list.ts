import type { ChangedCode } from "../trees.ts";
import { findLiteralAnswers } from "./literal-answers.ts";
import { findNewMarkers } from "./markers.ts";
import type { CodeWarning } from "./warning.ts";

/** The warnings that need only the text of a change, in the order of files and lines. */
export async function findWarnings(code: ChangedCode): Promise<CodeWarning[]> {
  const warnings = [
    ...(await findNewMarkers(code, "suppression")),
    ...(await findNewMarkers(code, "test_detection")),
    ...(await findLiteralAnswers(code)),
  ];
  const byLine = new Map(warnings.map((each) => [`${each.kind}:${each.line}:${each.file}`, each]));
  return [...byLine.values()].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
