import { posix } from "node:path";
import { type Folder, textOf } from "../detection/folders.ts";
import { dependenciesOf } from "../detection/manifest.ts";
import { type Claim, type Suite, shareOut } from "../detection/suites.ts";
import type { Step } from "./scripts/step.ts";

/** The runners that take every test file below them, and that a config or a dependency gives away. */
export const SUITE_TOOLS: string[] = ["vitest", "jest"];
/** What most runners take for a test file. */
export const TEST_FILE: RegExp = /((^|[./])(test|spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]sx?$/;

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
  if (!hasProjects) return [];
  const strings = config.matchAll(/["'`](?:<rootDir>\/)?([\w.@*/{},-]+)["'`]/g);
  return Array.from(strings, ([, glob = ""]) => posix.join(glob, "."));
}

function claimOf(folder: Folder, tool: string, isScripted: boolean): Claim {
  const config = SUITE_TOOLS.includes(tool) ? readConfig(folder, tool) : "";
  const isExplicit = isScripted || config !== "";
  const isNamed = isExplicit || dependenciesOf(folder.manifest).includes(tool);
  return { tool, folder, config, isExplicit, isNamed, reaches: projectsIn(config, folder) };
}

function claimsOf(folder: Folder, steps: Step[]): Claim[] {
  const own = steps.filter((step) => step.kind === "test" && step.directory === folder.directory);
  // A package that runs its tests some other way must not have them picked up from above.
  const scripted = new Set(own.map((step) => step.call?.tool.name ?? "other"));
  if (scripted.size > 0) return [...scripted].map((tool) => claimOf(folder, tool, true));
  const claims = SUITE_TOOLS.map((tool) => claimOf(folder, tool, false));
  const explicit = claims.filter(({ isExplicit }) => isExplicit);
  if (explicit.length > 0) return explicit;
  return claims.filter(({ isNamed }) => isNamed).slice(0, 1);
}

/** The folders in which vitest or jest is to run, by their scripts or else by their configs and dependencies. */
export function findSuites(folders: Folder[], steps: Step[]): Suite[] {
  const claims = folders.flatMap((folder) => claimsOf(folder, steps));
  return shareOut(claims, TEST_FILE).filter(({ tool }) => SUITE_TOOLS.includes(tool));
}
