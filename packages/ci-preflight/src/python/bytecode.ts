import { rmSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { namesIn } from "@anu/files";
import type { Folder } from "../detection/folders.ts";

const SAME_SECOND_MS = 1000;

/**
 * Removes bytecode whose source was edited just after it was compiled. Python compares only sizes and
 * whole seconds, so it would run the code from before such an edit.
 */
export function dropStaleBytecode({ path, files }: Folder): void {
  const folders = new Set(files.filter((file) => file.endsWith(".py")).map(posix.dirname));
  for (const folder of folders) {
    const cache = join(path, folder, "__pycache__");
    for (const name of namesIn(cache)) {
      const sourceFile = join(path, folder, `${name.split(".")[0]}.py`);
      const source = statSync(sourceFile, { throwIfNoEntry: false });
      const compiled = statSync(join(cache, name), { throwIfNoEntry: false });
      if (!source || !compiled) continue;
      const editedAfter = source.mtimeMs - compiled.mtimeMs;
      if (editedAfter >= 0 && editedAfter < SAME_SECOND_MS)
        rmSync(join(cache, name), { force: true });
    }
  }
}
