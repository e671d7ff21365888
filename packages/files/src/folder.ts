import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The paths in a folder that end in `suffix`, in name order. A missing folder has none. */
export function filesIn(folder: string, suffix: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(suffix)).map((name) => join(folder, name));
}
