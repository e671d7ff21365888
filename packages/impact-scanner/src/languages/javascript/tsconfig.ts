import { posix } from "node:path";
import * as z from "zod";
import { once } from "../../facts.ts";
import { addTo } from "../../groups.ts";
import type { FileSet } from "../../language.ts";
import { matchPattern } from "./packages.ts";

const tsconfigSchema = z.object({
  extends: z.union([z.string(), z.array(z.string())]).nullish(),
  compilerOptions: z
    .object({ baseUrl: z.string().nullish(), paths: z.unknown().optional() })
    .optional(),
});

/** What a tsconfig says about finding modules. Folders are from the root. */
interface Aliases {
  baseUrl?: string;
  paths?: { table: unknown; folder: string };
}

/** Gives the paths that a package's subpath may stand for, if the package is in the project. */
type FindInPackage = (from: string, specifier: string) => string[];

/** The file that an entry of `extends` names: by a path, or in a package of the project. */
function locateParent(
  files: FileSet,
  folder: string,
  parent: string,
  find: FindInPackage,
): string | undefined {
  const named = parent.endsWith(".json") ? parent : `${parent}.json`;
  if (parent.startsWith(".")) return posix.join(folder, named);
  return [parent, named, `${parent}/tsconfig.json`]
    .flatMap((specifier) => find(folder, specifier))
    .find((each) => each.endsWith(".json") && files.present.has(each));
}

// Libraries for this need `node_modules` to follow `extends` into a workspace package.
function readAliases(
  files: FileSet,
  file: string,
  find: FindInPackage,
  chain: string[] = [],
): Aliases {
  const config = chain.includes(file) ? undefined : files.readSettings(file, tsconfigSchema);
  const folder = posix.dirname(file);
  const aliases: Aliases = {};
  for (const parent of [config?.extends ?? []].flat()) {
    const path = locateParent(files, folder, parent, find);
    if (path) Object.assign(aliases, readAliases(files, path, find, [...chain, file]));
  }
  const { baseUrl, paths: table } = config?.compilerOptions ?? {};
  if (typeof baseUrl === "string") aliases.baseUrl = within(folder, baseUrl);
  if (table) aliases.paths = { table, folder };
  return aliases;
}

/** `${configDir}` stays in a path until it is known which config the path is for. */
function within(folder: string, path: string): string {
  return path.startsWith("${configDir}") ? path : posix.join(folder, path);
}

/** Gives the paths that the tsconfigs in a folder map a specifier to. */
export function createAliasLookup(
  files: FileSet,
  find: FindInPackage,
): (folder: string, specifier: string) => string[] {
  const configs = new Map<string, (() => Aliases)[]>();
  for (const file of [...files.present].sort((a, b) => a.length - b.length)) {
    if (!/(^|\/)[tj]sconfig[^/]*\.json$/.test(file)) continue;
    const read = once(() => readAliases(files, file, find));
    addTo(configs, posix.dirname(file), read);
  }
  return (folder, specifier) =>
    (configs.get(folder) ?? []).flatMap((read) => {
      const { baseUrl, paths } = read();
      const mapped = matchPattern(paths?.table, specifier);
      return [
        ...mapped.map((path) => within(baseUrl ?? paths?.folder ?? folder, path)),
        ...(baseUrl === undefined ? [] : [`${baseUrl}/${specifier}`]),
      ].map((path) => posix.normalize(path.replace("${configDir}", () => folder)));
    });
}
