import { posix } from "node:path";
import { type Folder, textOf } from "../detection/folders.ts";
import { dependenciesOf } from "../detection/manifest.ts";
import { type Claim, type Suite, shareOut } from "../detection/suites.ts";
import type { Check, Plan, Turn } from "../runner.ts";
import { findScriptCalls, type ScriptCall } from "./scripts.ts";

type ScriptedClaim = Claim & { calls: ScriptCall[] };

const TOOLS = ["vitest", "jest"];
const OTHER_TOOL = /\b(mocha|ava|tap|uvu|playwright|karma|jasmine|(ng|bun) test)\b|\s--test\b/;
const TEST_FILE = /((^|[./])(test|spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]sx?$/;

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

function claimOf(folder: Folder, tool: string): ScriptedClaim {
  const config = readConfig(folder, tool);
  const calls = findScriptCalls(folder, tool);
  const isExplicit = config !== "" || calls.length > 0;
  const isNamed = isExplicit || dependenciesOf(folder.manifest).includes(tool);
  return { tool, folder, config, calls, isExplicit, isNamed, reaches: projectsIn(config, folder) };
}

function claimsOf(folder: Folder): ScriptedClaim[] {
  const claims = TOOLS.map((tool) => claimOf(folder, tool));
  const explicit = claims.filter(({ isExplicit }) => isExplicit);
  if (explicit.length > 0) return explicit;
  // A package that runs its tests some other way must not have them picked up from above.
  if (OTHER_TOOL.test(folder.manifest?.scripts.test ?? "")) {
    return [{ ...claimOf(folder, "other"), isExplicit: true }];
  }
  return claims.filter(({ isNamed }) => isNamed).slice(0, 1);
}

const found = new WeakMap<Folder[], Suite<ScriptedClaim>[]>();

/** The jobs of vitest or jest. Both are found at once, since each would pick up the other's tests. */
export function findTestJobs(
  folders: Folder[],
  tool: string,
  plan: (suite: Suite, call: ScriptCall, turn: Turn) => Promise<Plan>,
): Check[] {
  const suites = found.get(folders) ?? shareOut(folders.flatMap(claimsOf), TEST_FILE);
  found.set(folders, suites);
  const plainCall = { binary: tool, args: [], env: {} };
  return suites
    .filter((suite) => suite.tool === tool)
    .flatMap((suite) =>
      (suite.calls.length > 0 ? suite.calls : [plainCall]).map((call) => ({
        name: tool,
        kind: "test",
        directory: suite.folder.directory,
        plan: (turn) => plan(suite, call, turn),
      })),
    );
}
