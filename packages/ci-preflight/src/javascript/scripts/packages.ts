import { posix } from "node:path";
import picomatch from "picomatch";
import type { Folder } from "../../detection/folders.ts";
import { dependenciesOf } from "../../detection/manifest.ts";

/** The packages of this project that a package depends on, directly or not. */
export function localDependencies(folder: Folder, folders: Folder[]): Folder[] {
  const found = new Set([folder]);
  for (const each of found) {
    const names = dependenciesOf(each.manifest);
    for (const other of folders) {
      if (other.manifest?.name && names.includes(other.manifest.name)) found.add(other);
    }
  }
  found.delete(folder);
  return [...found];
}

function matchesPackage({ directory, manifest }: Folder, pattern: string): boolean {
  const glob = posix.join(pattern.replace(/^\{(.*)\}$/, "$1"), ".");
  const name = manifest?.name ?? "";
  if (picomatch.isMatch(directory, glob)) return true;
  // In a name, `*` also stands for the scope, which may be left out too.
  return [name, posix.basename(name)].some(
    (each) => each && picomatch.isMatch(each, glob, { bash: true }),
  );
}

/** The packages that a filter of pnpm or turbo picks, with `...` for dependents or dependencies. */
function picks(filter: string, packages: Folder[]): Folder[] {
  // A filter by git history picks a part that differs from run to run. All of them are checked.
  if (filter.includes("[")) return packages;
  const pattern = filter.replace(/^\.\.\.\^?|\^?\.\.\.$/g, "");
  const named = packages.filter((folder) => pattern && matchesPackage(folder, pattern));
  const picked = filter.includes("^") ? [] : [...named];
  if (filter.endsWith("..."))
    picked.push(...named.flatMap((each) => localDependencies(each, packages)));
  if (filter.startsWith("...")) {
    const dependsOnNamed = (folder: Folder): boolean =>
      localDependencies(folder, packages).some((each) => named.includes(each));
    picked.push(...packages.filter(dependsOnNamed));
  }
  return picked;
}

/** The workspace packages that some filters pick, each after those that it depends on. */
export function pickPackages(folders: Folder[], filters: string[]): Folder[] {
  const packages = folders.filter((folder) => folder.isWorkspacePackage && folder.manifest);
  const wanted = filters.filter((filter) => !filter.startsWith("!"));
  const unwanted = filters.filter((filter) => filter.startsWith("!"));
  const included = wanted.length > 0 ? wanted.flatMap((each) => picks(each, packages)) : packages;
  const excluded = unwanted.flatMap((each) => picks(each.slice(1), packages));
  // A package has more dependencies, counting the indirect ones, than any of those has.
  return packages
    .filter((folder) => included.includes(folder) && !excluded.includes(folder))
    .map((folder) => ({ folder, depth: localDependencies(folder, packages).length }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ folder }) => folder);
}
