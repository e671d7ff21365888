import { loadConfig } from "@anu/gate-config";
import { readChange } from "@anu/git-changes";
import { type Files, makeFolder, makeRepository } from "@anu/test-kit";
import { type Impact, type ScanOptions, scanImpact, scanSymbols } from "../src/index.ts";

export const settings = loadConfig(undefined).gates.impact_scanner;

/** Commits `files`, applies `edits` (`null` deletes) and scans the change. */
export async function scanEdit(
  files: Files,
  edits: Record<string, Files[string] | null>,
  options?: ScanOptions,
) {
  const { root, git, write } = makeRepository(files);
  for (const [file, text] of Object.entries(edits)) {
    if (text === null) git("rm", "--quiet", file);
    else write({ [file]: text });
  }
  return scanImpact(await readChange({ root }), settings, options);
}

export function ask(files: Files, file: string, symbol: string) {
  return scanSymbols(makeFolder(files), [{ file, symbol }], settings);
}

export function changesIn({ changed_symbols }: Impact) {
  return changed_symbols.map(({ symbol, change }) => `${symbol} ${change}`).sort();
}

export function usersIn({ unmodified_references }: Impact) {
  return [...new Set(unmodified_references.map(({ file }) => file))].sort();
}

/** How one file counts: as a user, as a possible one, or not at all. */
export function standingOf(file: string, impact: Impact) {
  if (!impact.complete) return impact.incomplete;
  if (usersIn(impact).includes(file)) return "uses";
  return impact.possible_references.some((each) => each.file === file) ? "may use" : "ignores";
}
