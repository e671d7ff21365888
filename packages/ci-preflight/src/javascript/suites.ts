import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Folder, isBelow, textOf } from "../detection/folders.ts";
import { dependenciesOf } from "../detection/manifest.ts";
import { type Claim, type Suite, shareOut } from "../detection/suites.ts";
import { affectsAll, type Selection } from "../selection.ts";
import { findScriptCall, type ScriptCall } from "./scripts.ts";

/** A claim of vitest's or jest's. */
export type ScriptedClaim = Claim & { call: ScriptCall | undefined };

const TOOLS = ["vitest", "jest"];
const TEST_FILE = /(\.(test|spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]sx?$/;
const SETTINGS =
  /^(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|[tj]sconfig.*\.json|\.(babelrc|swcrc|env).*|.*\.(config|workspace)\.\w+|(.*[._-]|global|test)?setup(.?tests?)?\.[cm]?[jt]sx?)$/i;

function readConfig(folder: Folder, tool: string): string {
  const own = textOf(folder, new RegExp(`^${tool}\\.(config|workspace|projects)\\.\\w+$`));
  if (own) return own;
  if (tool === "jest") return JSON.stringify(folder.manifest?.jest) ?? "";
  const vite = textOf(folder, /^vite\.config\.\w+$/);
  return /\btest["']?\s*:|["']vitest\b/.test(vite) ? vite : "";
}

/** The strings in a config that has `projects`. It is code, and so cannot be read any closer. */
function projectsIn(config: string, { names }: Folder): string[] {
  const hasProjects =
    /\b(projects|workspace)["']?\s*:/.test(config) ||
    names.some((name) => /^vitest\.(workspace|projects)\./.test(name));
  const strings = hasProjects ? config.matchAll(/["'`](?:<rootDir>\/)?([\w.@*/{},-]+)["'`]/g) : [];
  return Array.from(strings, ([, glob = ""]) => posix.join(glob, "."));
}

function claimsOf(folder: Folder): ScriptedClaim[] {
  const claims = TOOLS.map((tool) => {
    const config = readConfig(folder, tool);
    const call = findScriptCall(folder, tool);
    return {
      tool,
      folder,
      config,
      call,
      isExplicit: Boolean(config || call),
      reaches: projectsIn(config, folder),
    };
  });
  const explicit = claims.filter(({ isExplicit }) => isExplicit);
  if (explicit.length > 0) return explicit;
  // A package that runs its tests some other way must not have them picked up from above.
  const script = folder.manifest?.scripts.test ?? "";
  const other = /\b(mocha|ava|tap|uvu|playwright|karma|jasmine|(ng|bun) test)\b|\s--test\b/.test(
    script,
  );
  if (other)
    return [{ tool: "other", folder, config: "", call: undefined, isExplicit: true, reaches: [] }];
  return claims.filter(({ tool }) => dependenciesOf(folder.manifest).includes(tool)).slice(0, 1);
}

const found = new WeakMap<Folder[], Suite<ScriptedClaim>[]>();

/** The suites of vitest or jest. Both are found at once, since each would pick up the other's tests. */
export function findSuites(folders: Folder[], tool: string): Suite<ScriptedClaim>[] {
  const suites = found.get(folders) ?? shareOut(folders.flatMap(claimsOf), TEST_FILE);
  found.set(folders, suites);
  return suites.filter((suite) => suite.tool === tool);
}

/** The absolute paths whose related tests a suite is to run, or `undefined` for all its tests. */
export async function relatedFiles(
  suite: Suite,
  selection: Selection | undefined,
): Promise<string[] | undefined> {
  if (!selection || affectsAll(selection, suite, SETTINGS)) return undefined;
  const { root } = selection;
  const changed = selection.changed.filter((path) => !path.endsWith(".py"));
  // The runners follow imports themselves, but not to a file that is gone, nor into other packages.
  const isInSight = (path: string): boolean =>
    isBelow(path, suite.folder.directory) && existsSync(join(root, path));
  const files = changed.every(isInSight) ? changed : await selection.reach();
  return files?.filter((path) => !path.endsWith(".py")).map((path) => join(root, path));
}
