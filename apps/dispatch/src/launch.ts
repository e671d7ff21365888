import { basename, delimiter, dirname } from "node:path";
import { printNote, printResult, printWarning, withProgress } from "@anu/cli-kit";
import {
  type AttemptRequest,
  beginAttempt,
  checkLaunch,
  installWarnings,
  keepLog,
  runAttached,
  runDetached,
  superviseDetached,
} from "@anu/dispatcher/launch";
import { loadConfig } from "@anu/gate-config";
import { installInWorktree } from "@anu/setup";
import { taskFiles } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { describeDetached, describeExit, describeRegistered, describeStart } from "./wording.ts";

interface LaunchFlags {
  detach?: boolean;
  worktree?: true;
  owner?: string;
  json?: boolean;
}

/** The arguments that run this binary again for a task, with a hidden option. */
function againWith(option: string, workspace: Workspace, taskId: string): string[] {
  const subcommand = basename(process.argv[1] ?? "").startsWith("anu-") ? [] : ["dispatch"];
  return [...subcommand, taskId, option, "--workspace", workspace.directory];
}

function logKeeper(workspace: Workspace, taskId: string): string[] {
  return [...process.argv.slice(0, 2), ...againWith("--keep-log", workspace, taskId)];
}

/** The process that takes over an agent's log from a supervisor that was killed. */
export function inheritLog(workspace: Workspace, taskId: string): void {
  keepLog(process.stdin, taskFiles(workspace, taskId).log);
}

/** The process that `--detach` leaves with the agent. */
export function supervise(workspace: Workspace, taskId: string, command: string[]): Promise<void> {
  const config = loadConfig(workspace.config);
  return superviseDetached({
    workspace,
    config,
    taskId,
    command,
    logKeeper: logKeeper(workspace, taskId),
  });
}

/** Registers the task and, given an agent, runs it. `summary` opens the result. */
export async function launch(
  request: Pick<AttemptRequest, "workspace" | "config" | "project" | "enriched">,
  agent: string[],
  flags: LaunchFlags,
  summary: { task_id: string; warnings: string[] },
): Promise<void> {
  const { workspace, config, project } = request;
  const taskId = summary.task_id;
  checkLaunch(taskId, agent);
  // After a local install, the agent finds `anu` where the operator did.
  process.env.PATH += delimiter + dirname(process.argv[1] ?? "");
  const worktree = flags.worktree && { installHook: installInWorktree };
  const owner = flags.owner ?? basename(agent[0] ?? "agent");
  const warnings = worktree ? installWarnings(project.root, config.dispatch) : [];
  if (!flags.json) for (const warning of warnings) printWarning(warning);
  const attempt = await withProgress(`Preparing ${taskId}`, () =>
    beginAttempt({ ...request, owner, worktree, launches: agent.length > 0 }),
  );
  const result = { ...summary, ...attempt, owner, warnings: [...summary.warnings, ...warnings] };
  if (agent.length === 0) return printResult(flags, result, describeRegistered);

  const agentLaunch = {
    workspace,
    config,
    taskId,
    command: agent,
    logKeeper: logKeeper(workspace, taskId),
  };
  if (flags.detach) {
    const supervisorArgs = againWith("--supervise", workspace, taskId);
    const pid = await runDetached(agentLaunch, attempt.supersedes, supervisorArgs);
    const { log } = taskFiles(workspace, taskId);
    return printResult(flags, { ...result, pid, log }, describeDetached);
  }
  printNote(describeStart(result));
  const { stdin, stdout, stderr } = process;
  const run = await runAttached(agentLaunch, attempt.supersedes, {
    stdout: flags.json ? stderr : stdout,
    stderr,
    isTerminal: stdin.isTTY && stdout.isTTY && !flags.json,
  });
  const failed = run.exit_code !== 0 && run.status !== "completed";
  printResult(flags, { ...result, ...run }, describeExit, failed);
}
