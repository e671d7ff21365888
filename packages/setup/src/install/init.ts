import { existsSync } from "node:fs";
import { join } from "node:path";
import { type AgentName, checkSettings, DEFAULT_AGENT, type User } from "@anu/agent-hooks";
import { writeText } from "@anu/files";
import { type HookConfig, type HookMode, loadConfig } from "@anu/gate-config";
import { beginObservation, observedSince, rulesOf } from "@anu/pretooluse-rules";
import { findWorkspace } from "@anu/workspace";
import { attemptChecks, type Check } from "../doctor/check.ts";
import { checkHook, type Site } from "../doctor/hooks.ts";
import { sendProbe } from "../probe.ts";
import { installEntries, installedAgents } from "./entries.ts";
import { type Project, projectAt, shownPath } from "./project.ts";
import { chooseWorkspace, prepareWorkspace } from "./workspace.ts";

/** What to set up, and where. */
export interface InitOptions {
  /** Any folder in the project. */
  folder: string;
  /** The path of `anu-hook.cjs`. */
  hookBinary: string;
  user: User;
  /** By default those that have the hook already, or else the default agent. */
  agents?: AgentName[];
  /** The mode for every rule. */
  mode?: HookMode;
  /** A folder to adopt or make as the workspace. */
  workspace?: string;
  /** Skills to add, by their paths in the project. One that exists is kept as it is. */
  skills?: { path: string; text: string }[];
}

/** What `initialise` did, and what is left for the user. */
export interface Initialised {
  workspace: string;
  agents: { agent: AgentName; files: string[] }[];
  skills: string[];
  /** The ids of the rules in each mode; `null` while the configuration cannot be used. */
  rules: Record<HookMode, string[]> | null;
  observing_since: string | null;
  problems: Exclude<Check, { status: "ok" }>[];
}

function rulesByMode(hook: HookConfig): Record<HookMode, string[]> {
  const ids: Record<HookMode, string[]> = { enforce: [], warn: [], shadow: [], off: [] };
  for (const { id } of rulesOf(hook)) ids[hook.rules[id]?.mode ?? hook.mode].push(id);
  return ids;
}

function chooseAgents(project: Project, asked: AgentName[] = []): AgentName[] {
  const agents = asked.length > 0 ? asked : installedAgents(project.root);
  return agents.length > 0 ? [...new Set(agents)] : [DEFAULT_AGENT];
}

function warnAbout({ project, workspace, user }: Site, hookBinary: string): Check[] {
  const warnings: Check[] = [];
  const found = user.env.ANU_WORKSPACE ? workspace : findWorkspace(project.root);
  if (found?.directory !== workspace.directory) {
    const outcome = found
      ? `and the hook find ${found.directory} first`
      : "do not find it from here";
    const fix = `Export ANU_WORKSPACE=${workspace.directory}`;
    warnings.push({ name: "Workspace", status: "warn", detail: `commands ${outcome}`, fix });
  }
  if (hookBinary.includes("/_npx/")) {
    const detail = "it runs from npx's cache, which npm may clear";
    const fix = "Install @anu/cli, and run `anu init` again.";
    warnings.push({ name: "Hook", status: "warn", detail, fix });
  }
  return warnings;
}

/** Makes or adopts the workspace, and adds the hook to the agents' settings. It can be run again. */
export async function initialise(options: InitOptions): Promise<Initialised> {
  const { folder, hookBinary, user, skills = [] } = options;
  const project = projectAt(folder);
  const workspace = chooseWorkspace(project, folder, options.workspace);
  const names = chooseAgents(project, options.agents);
  // Before anything is written, so that a broken file leaves no half of an installation.
  for (const agent of names) for (const root of project.workTrees) checkSettings(agent, root);

  prepareWorkspace(workspace, options.mode);
  const agents = [];
  for (const agent of names) {
    const files = await installEntries(project, { binary: hookBinary, workspace }, agent);
    agents.push({ agent, files: files.map((file) => shownPath(project, file)) });
  }
  for (const { path, text } of skills) {
    if (!existsSync(join(project.root, path))) writeText(join(project.root, path), text);
  }
  if (options.mode !== "off") beginObservation(workspace);

  // The first run compiles the hook and stores the configuration as the last good one.
  const env = { ANU_WORKSPACE: workspace.directory };
  await sendProbe([process.execPath, hookBinary], { agent: DEFAULT_AGENT, cwd: project.root, env });
  let rules: Initialised["rules"] = null;
  const checks = await attemptChecks("Config", () => {
    rules = rulesByMode(loadConfig(workspace.config).hook);
    return [];
  });
  const site = { project, workspace, user };
  for (const agent of names) checks.push(...(await checkHook(site, agent, project.root)));
  return {
    workspace: shownPath(project, workspace.directory),
    agents,
    skills: skills.map(({ path }) => path),
    rules,
    observing_since: observedSince(workspace) ?? null,
    problems: [...checks, ...warnAbout(site, hookBinary)].filter((check) => check.status !== "ok"),
  };
}
