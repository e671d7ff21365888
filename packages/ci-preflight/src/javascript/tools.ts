import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ancestors } from "@anu/workspace";
import type { Folder } from "../detection/folders.ts";
import { dependenciesOf } from "../detection/manifest.ts";
import type { Plan } from "../runner.ts";

/** Finds a path in the `node_modules` that Node would search from a folder. */
export function findInstalled(folder: Folder, path: string): string | undefined {
  return ancestors(folder.path)
    .map((each) => join(each, "node_modules", path))
    .find(existsSync);
}

/** The PATH that npm gives to a folder's scripts. */
export function scriptPath(folder: string): string {
  const bins = ancestors(folder).map((each) => join(each, "node_modules/.bin"));
  return [...bins, process.env.PATH].join(delimiter);
}

/** Plans a run of the project's own copy of a tool, or says what is not installed. */
export function withTool(folder: Folder, tool: string, plan: (program: string) => Plan): Plan {
  const program = findInstalled(folder, `.bin/${tool}`);
  // A side project that was never installed would borrow the root's tool, and fail on every import.
  const borrows =
    folder.directory !== "." &&
    !folder.isWorkspacePackage &&
    !existsSync(join(folder.path, "node_modules"));
  const absent = borrows
    ? dependenciesOf(folder.manifest).find((name) => !findInstalled(folder, name))
    : undefined;
  if (program && !absent) return plan(program);
  return {
    kind: "unavailable",
    reason: `${absent ?? tool} is not installed in node_modules; install the project's dependencies`,
  };
}
