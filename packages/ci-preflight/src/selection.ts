import { posix } from "node:path";
import { type Change, touchedPaths } from "@anu/git-changes";
import { isBelow } from "./detection/folders.ts";
import type { Claim } from "./detection/suites.ts";

/** A change, as the runners need it. Paths are from the project root. */
export interface Selection {
  root: string;
  changed: string[];
  /** The changed files and all that import them, or `undefined` when some may be missing. */
  reach(): Promise<string[] | undefined>;
}

/** Prepares a change for the runners. Imports are followed once, and only if one of them asks. */
export function selectionOf(change: Change): Selection {
  const { root } = change;
  const changed = touchedPaths(change);
  return { root, changed, reach: async () => undefined };
}

const TEST_DATA =
  /(^|\/)_*(tests?|fixtures|snapshots|testdata)_*\/.*\.(?!([cm]?[jt]sx?|py)$)\w+$|(^|\/)__mocks__\//;

/**
 * Whether the change reaches a suite by a way other than imports: through data that tests read, or
 * through a file like `settings` in, below or above its folder.
 */
export function affectsAll({ changed }: Selection, { folder }: Claim, settings: RegExp): boolean {
  return changed.some((path) => {
    const isSetting = settings.test(posix.basename(path));
    if (isBelow(path, folder.directory)) return isSetting || TEST_DATA.test(path);
    return isSetting && isBelow(folder.directory, posix.dirname(path));
  });
}
