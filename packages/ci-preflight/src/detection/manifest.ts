import { join, posix } from "node:path";
import { messageOf, readJson, readTextIfPresent } from "@anu/files";
import picomatch from "picomatch";
import * as z from "zod";

const table = z.record(z.string(), z.string().catch("")).catch({});
const globs = z.array(z.string()).catch([]);
const nestedGlobs = z.object({ packages: globs }).transform(({ packages }) => packages);

const manifest = z.object({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
  config: z.record(z.string(), z.unknown()).catch({}),
  scripts: table,
  dependencies: table,
  devDependencies: table,
  workspaces: nestedGlobs.or(globs).catch([]),
  jest: z.unknown().optional(),
});

/** The parts of a `package.json` that point to a runner. */
export type Manifest = z.infer<typeof manifest> & { problem?: string };

/** Reads a folder's `package.json`. One that does not parse is empty but for its `problem`. */
export function readManifest(folder: string): Manifest | undefined {
  try {
    return readJson(join(folder, "package.json"), manifest);
  } catch (error) {
    return {
      ...manifest.parse({}),
      problem: messageOf(error),
    };
  }
}

/** Every package that a manifest depends on. */
export function dependenciesOf(found: Manifest | undefined): string[] {
  return Object.keys({ ...found?.dependencies, ...found?.devDependencies });
}

async function readPnpmPackages(folder: string): Promise<string[]> {
  const filename = join(folder, "pnpm-workspace.yaml");
  const text = readTextIfPresent(filename);
  if (text === undefined) return [];
  const { load } = await import("js-yaml");
  return nestedGlobs.catch([]).parse(load(text, { filename }));
}

/** Tells whether a folder, given from the root, is a package of the npm, Yarn or pnpm workspace. */
export async function workspaceTest(root: string): Promise<(directory: string) => boolean> {
  const patterns = [...(readManifest(root)?.workspaces ?? []), ...(await readPnpmPackages(root))];
  const tidy = (glob: string): string => posix.join(glob, ".");
  const ignore = patterns.filter((glob) => glob.startsWith("!")).map((glob) => tidy(glob.slice(1)));
  return picomatch(patterns.filter((glob) => !glob.startsWith("!")).map(tidy), { ignore });
}
