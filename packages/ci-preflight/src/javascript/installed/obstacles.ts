import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isWithin } from "@anu/workspace";
import type { Folder } from "../../detection/folders.ts";
import { dependenciesOf } from "../../detection/manifest.ts";
import { programOf } from "../scripts/shell.ts";
import type { Step } from "../scripts/step.ts";
import { isToolProgram } from "../tools/list.ts";
import { findInstalled, usesPlugAndPlay } from "./find.ts";

function isOnPath(program: string): boolean {
  const { PATH = "" } = process.env;
  // A `node_modules` on the PATH belongs to the project that started ANU.
  const folders = PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return folders.some((folder) => existsSync(join(folder, program)));
}

function missingTool({ call, folder, script }: Step): string | undefined {
  const name = programOf(call?.program);
  if (!isToolProgram(name) || call?.program.value !== name) return undefined;
  if (findInstalled(folder.path, `.bin/${name}`)) return undefined;
  // A script may count on a tool that is installed for the whole machine.
  return script && isOnPath(name) ? undefined : name;
}

/** A dependency of a package that was never installed. Its checks would fail on every import. */
function missingDependency({ path, manifest, isWorkspacePackage }: Folder): string | undefined {
  const isInstalled = isWorkspacePackage
    ? findInstalled(path, ".")
    : existsSync(join(path, "node_modules"));
  if (isInstalled) return undefined;
  return dependenciesOf(manifest).find((name) => !findInstalled(path, name));
}

/** Says which of the project's own packages a folder would import from another checkout. */
function foreignLink(folder: Folder, folders: Folder[], root: string): string | undefined {
  const declared = dependenciesOf(folder.manifest);
  for (const { manifest, isWorkspacePackage } of folders) {
    const name = manifest?.name;
    if (!name || !(isWorkspacePackage || declared.includes(name))) continue;
    const link = findInstalled(folder.path, name);
    const target = link && realpathSync(link);
    // A copy from the registry is the same for every checkout.
    if (!target || isWithin(target, root) || target.includes("/node_modules/")) continue;
    return `node_modules/${name} leads to another checkout (${target}), whose code would be checked instead; install the dependencies in this one`;
  }
  return undefined;
}

/** Why a step cannot run with what is installed, or would say nothing about this tree. */
export function obstacleTo(step: Step, folders: Folder[], root: string): string | undefined {
  const { folder } = step;
  if (usesPlugAndPlay(folder.path)) return undefined;
  const missing = missingTool(step) ?? missingDependency(folder);
  if (missing)
    return `${missing} is not installed in node_modules; install the project's dependencies`;
  return step.kind === "lint" ? undefined : foreignLink(folder, folders, root);
}
