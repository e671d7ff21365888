import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ancestors } from "@anu/workspace";

/** Finds a path in the `node_modules` that Node would search from a folder. */
export function findInstalled(folder: string, path: string): string | undefined {
  return ancestors(folder)
    .map((each) => join(each, "node_modules", path))
    .find(existsSync);
}

/** The PATH that npm gives to a folder's scripts. */
export function scriptPath(folder: string): string {
  const bins = ancestors(folder).map((each) => join(each, "node_modules/.bin"));
  return [...bins, process.env.PATH].join(delimiter);
}

/** Whether Yarn keeps a folder's dependencies in archives, with no `node_modules`. */
export function usesPlugAndPlay(folder: string): boolean {
  return ancestors(folder).some((each) => existsSync(join(each, ".pnp.cjs")));
}
