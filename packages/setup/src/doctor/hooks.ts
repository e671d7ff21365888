import { join } from "node:path";
import {
  AGENTS,
  type AgentName,
  findObstacles,
  locateEntry,
  type Obstacle,
  type User,
} from "@anu/agent-hooks";
import { shellWords } from "@anu/processes";
import { WORKSPACE_NAME, type Workspace } from "@anu/workspace";
import { namesOtherWorkspace } from "../install/hook-command.ts";
import { type Project, shownPath } from "../install/project.ts";
import { failureOf, sendProbe, withScratchWorkspace } from "../probe.ts";
import { attemptChecks, type Check } from "./check.ts";

/** Whose hooks are checked, and where. */
export interface Site {
  project: Project;
  workspace: Workspace;
  user: User;
}

/** The command that installs the hook at a site again. */
export function initCommand({ project, workspace }: Site, agent?: AgentName): string {
  const isUsual = workspace.directory === join(project.root, WORKSPACE_NAME);
  const place = isUsual ? [] : ["--workspace", workspace.directory];
  return `\`${shellWords(["anu", "init", ...(agent ? ["--agent", agent] : []), ...place])}\``;
}

/** Runs an entry on a call that every rule set refuses, in a workspace that nobody audits. */
async function whyItLetsThrough(
  agent: AgentName,
  cwd: string,
  entry: string,
): Promise<string | undefined> {
  const outcome = await withScratchWorkspace("enforce", ({ directory }) => {
    const probe = { agent, cwd, command: "gh run watch 1", env: { ANU_WORKSPACE: directory } };
    return sendProbe(["sh", "-c", entry], probe);
  });
  if (outcome.stdout.includes('"deny"')) return failureOf(outcome);
  return failureOf(outcome) ?? "it let a forbidden command through";
}

async function obstaclesIn(site: Site, agent: AgentName, root: string): Promise<Obstacle[]> {
  const { project, workspace, user } = site;
  const { file, entry } = locateEntry(agent, root);
  const shown = shownPath(project, file);
  const fix = `Run ${initCommand(site, agent)}.`;
  if (!entry) return [{ problem: `${shown} has no entry for the hook`, fix }];

  const obstacles = findObstacles(agent, { ...user, root, mainRoot: project.root, file, entry });
  const failure = await whyItLetsThrough(agent, root, entry.command);
  if (failure) {
    const problem = `the hook in ${shown} does not work, as when its binary has moved (${failure})`;
    obstacles.unshift({ problem, fix });
  } else if (namesOtherWorkspace(entry.command, project, workspace)) {
    obstacles.unshift({ problem: `the hook in ${shown} is for another workspace`, fix });
  }
  return obstacles;
}

/** Checks that an agent would run the hook in the work tree at `root`, and that it works there. */
export function checkHook(site: Site, agent: AgentName, root: string): Promise<Check[]> {
  const { title } = AGENTS[agent];
  const name = root === site.project.root ? title : `${title} in ${shownPath(site.project, root)}`;
  return attemptChecks(name, async () => {
    const obstacles = await obstaclesIn(site, agent, root);
    if (obstacles.length === 0) {
      return [{ name, status: "ok", detail: "the installed hook refuses a forbidden command" }];
    }
    return obstacles.map(({ problem, fix }) => ({ name, status: "fail", detail: problem, fix }));
  });
}
