import { posix } from "node:path";

/** A folder and each one above it, up to the root, which is `.`. */
export function foldersUp(folder: string): string[] {
  return folder === "." ? [folder] : [folder, ...foldersUp(posix.dirname(folder))];
}
