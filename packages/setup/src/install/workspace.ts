import { existsSync } from "node:fs";
import { join } from "node:path";
import { changeJson, parseJson, readText, writeJson, writeText } from "@anu/files";
import { type HookMode, STARTING_HOOK } from "@anu/gate-config";
import {
  findWorkspace,
  holderOf,
  isWithin,
  prepareMemory,
  WORKSPACE_NAME,
  type Workspace,
  workspaceAt,
} from "@anu/workspace";
import * as z from "zod";
import type { Project } from "./project.ts";

const ruleSettings = z.object({
  hook: z.object({ rules: z.record(z.string(), z.looseObject({})) }),
});

/** The workspace that the user named, else the one in the project, else a new `.anu`. */
export function chooseWorkspace(project: Project, folder: string, named?: string): Workspace {
  if (named) {
    const inside = join(named, WORKSPACE_NAME);
    return workspaceAt(existsSync(inside) ? inside : named);
  }
  const found = findWorkspace(folder);
  return found && isWithin(found.directory, project.root)
    ? found
    : workspaceAt(join(project.root, WORKSPACE_NAME));
}

/** Makes what the workspace lacks. A configuration that is there changes only for a `mode`. */
export function prepareWorkspace(workspace: Workspace, mode: HookMode | undefined): void {
  const ignore = join(workspace.directory, ".gitignore");
  const isAdopted = !holderOf(workspace) && existsSync(workspace.memory);
  if (!isAdopted && !existsSync(ignore)) writeText(ignore, "memory/\n");
  prepareMemory(workspace);
  if (!existsSync(workspace.config)) {
    writeJson(workspace.config, { version: 1, hook: mode ? { mode } : STARTING_HOOK });
    return;
  }
  const stored = parseJson(readText(workspace.config), workspace.config);
  if (!mode) return;
  const rules = Object.entries(ruleSettings.safeParse(stored).data?.hook.rules ?? {});
  const overrides = rules.flatMap(([id, rule]): [string[], undefined][] => {
    if (!("mode" in rule)) return [];
    return [[["hook", "rules", id, ...("except" in rule ? ["mode"] : [])], undefined]];
  });
  changeJson(workspace.config, [[["hook", "mode"], mode], ...overrides]);
}
