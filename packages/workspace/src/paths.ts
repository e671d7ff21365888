import { basename, dirname, join, resolve } from "node:path";
import { WORKSPACE_NAME } from "./layout.ts";
import type { Workspace } from "./locate.ts";

/** Whether `path` is `folder` or lies under it. Both are absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** The folder that holds a workspace as its `.anu`. An adopted workspace has none. */
export function holderOf({ directory }: Workspace): string | undefined {
  return basename(directory) === WORKSPACE_NAME ? dirname(directory) : undefined;
}

/** Where a path in the configuration leads: from `home` after `~/`, and else from the workspace. */
export function configuredPath({ directory }: Workspace, path: string, home: string): string {
  return path.startsWith("~/") ? join(home, path.slice(2)) : resolve(directory, path);
}
