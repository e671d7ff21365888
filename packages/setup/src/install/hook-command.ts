import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { AGENTS, type AgentName } from "@anu/agent-hooks";
import { readTextIfPresent, writeText } from "@anu/files";
import { shellWord, shellWords } from "@anu/processes";
import type { Workspace } from "@anu/workspace";
import type { Project } from "./project.ts";

/** The hook of one installation of ANU, for one workspace. */
export interface Hook {
  /** The path of `anu-hook.cjs`. */
  binary: string;
  workspace: Workspace;
}

const LAUNCHER = "anu-hook";

/** The Node that ran `init` comes first, and the agent's own takes over if an upgrade removes it. */
function startHook({ binary, workspace }: Hook, start: string): string {
  const path = `PATH=${shellWord(dirname(process.execPath))}:"$PATH"`;
  // The flag spares Node a look at every folder on the way to the file.
  return `${path} ${start} --preserve-symlinks-main ${shellWords([binary, "--workspace", workspace.directory])}`;
}

/** The entry for a settings file that only this user has. */
export function personalCommand(hook: Hook, agent: AgentName): string {
  return `${startHook(hook, "node")} --agent ${agent}`;
}

/**
 * The entry for a settings file that a team commits. It holds no path of this machine: like a git
 * hook, it runs a launcher in the git directory, and does nothing in a clone that has none.
 */
export function sharedCommand(agent: AgentName): string {
  const launcher = `"$(git rev-parse --git-common-dir)/${LAUNCHER}"`;
  const { hookFollowsAgent, projectVariable } = AGENTS[agent].settings;
  const toProject = hookFollowsAgent && projectVariable ? `cd "\${${projectVariable}:-.}"; ` : "";
  return `sh -c '${toProject}anu_hook=${launcher}; [ ! -x "$anu_hook" ] || exec "$anu_hook" --agent ${agent}'`;
}

/** Writes the launcher that `sharedCommand` runs, or with no hook removes it. */
export function setLauncher({ gitDirectory }: Project, hook: Hook | undefined): void {
  if (!gitDirectory) return;
  const file = join(gitDirectory, LAUNCHER);
  if (hook) writeText(file, `#!/bin/sh\n${startHook(hook, "exec node")} "$@"\n`, 0o755);
  else rmSync(file, { force: true });
}

/** Whether an entry's command, or the launcher that it runs, names a workspace other than this. */
export function namesOtherWorkspace(
  command: string,
  { gitDirectory }: Project,
  workspace: Workspace,
): boolean {
  const viaLauncher = gitDirectory && command.includes("--git-common-dir");
  const text = viaLauncher ? readTextIfPresent(join(gitDirectory, LAUNCHER)) : command;
  const own = `${shellWords(["--workspace", workspace.directory])} `;
  return text?.includes("--workspace ") === true && !`${text} `.includes(own);
}
