import type { Module } from "../module.ts";
import type { Versions } from "./compare.ts";

/** Whether any file that imports a module, or one that passes all of it on, spells the name. */
async function isWanted({ after, graph }: Versions, file: string, name: string): Promise<boolean> {
  const { edgesTo } = await graph();
  const word = new RegExp(`(?<!\\w)${name}(?!\\w)`);
  const sources = new Set([file]);
  const read = new Set([file]);
  for (const source of sources) {
    for (const { importer, names } of edgesTo(source)) {
      if (names?.includes(name)) return true;
      if (names?.length) continue;
      if (!names) sources.add(importer);
      if (read.has(importer)) continue;
      read.add(importer);
      await after.tree.pace();
      if (word.test(after.tree.read(importer) ?? "")) return true;
    }
  }
  return false;
}

/** Whether a top-level name is the file's own. Python's constants and helpers seldom say so. */
export async function isPrivate(
  versions: Versions,
  module: Module,
  local: string,
): Promise<boolean> {
  if (!module.exportedNames(local).some(module.outline.isPublic)) return true;
  if (!module.outline.exportsAll || module.mentioning(local).length < 2) return false;
  return !(await isWanted(versions, module.file, local));
}
