import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The names in a folder, in order. A missing folder has none. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** The paths in a folder that end in `suffix`, in name order. A missing folder has none. */
export function filesIn(folder: string, suffix: string): string[] {
  return namesIn(folder)
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name));
}
