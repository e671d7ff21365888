import { posix } from "node:path";
import type { Resolve } from "../language.ts";

/** A folder and each one above it, up to the root, which is `.`. */
export function foldersUp(folder: string): string[] {
  return folder === "." ? [folder] : [folder, ...foldersUp(posix.dirname(folder))];
}

/** A resolver that asks `find` once for each folder and specifier. */
export function resolverByFolder(
  find: (folder: string, specifier: string) => string | undefined,
): Resolve {
  const byFolder = new Map<string, Map<string, string | undefined>>();
  const byFile = new Map<string, Map<string, string | undefined>>();
  function knownFor(from: string): Map<string, string | undefined> {
    const folder = posix.dirname(from);
    const known = byFolder.get(folder) ?? new Map();
    byFolder.set(folder, known);
    byFile.set(from, known);
    return known;
  }
  return (from, specifier) => {
    const known = byFile.get(from) ?? knownFor(from);
    if (!known.has(specifier)) known.set(specifier, find(posix.dirname(from), specifier));
    return known.get(specifier);
  };
}
