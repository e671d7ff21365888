import { basename, delimiter, dirname } from "node:path";
import { printNote, printResult, printWarning, withProgress } from "@anu/cli-kit";
import {
  type AttemptRequest,
  beginAttempt,
  checkAgentCommand,
  installWarnings,
  keepLog,
  markSuperseded,
  startAgent,
} from "@anu/dispatcher/launch";
import { loadConfig } from "@anu/gate-config";
import { startDetached } from "@anu/processes";
import { installInWorktree } from "@anu/setup";
import { watchTask } from "@anu/watchdog-core";
import { readRegistry, taskFiles, type Workspace } from "@anu/workspace";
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

/** The detached process: it lives as long as the agent, and judges the task when the agent exits. */
export async function superviseDetached(
  workspace: Workspace,
  taskId: string,
  agent: string[],
): Promise<void> {
  const config = loadConfig(workspace.config);
  const { exited } = await startAgent(workspace, taskId, agent, logKeeper(workspace, taskId));
  if (process.connected) process.disconnect();
  await exited;
  // Nobody waits for this process, so it can outwait the tools that the agent left.
  await watchTask(workspace, config, taskId, Number.POSITIVE_INFINITY);
}

async function detach(workspace: Workspace, taskId: string, agent: string[]): Promise<number> {
  await startDetached([...againWith("--supervise", workspace, taskId), "--", ...agent], {
    env: { ANU_TASK_ID: undefined, ANU_ORCHESTRATOR_KEY: undefined },
    untilReady: true,
  });
  const { pid, status_reason } = readRegistry(workspace).get(taskId) ?? {};
  if (pid) return pid;
  throw new Error(status_reason ?? `${taskId}: its supervisor ended early; try without --detach`);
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
  checkAgentCommand(agent);
  if (process.env.ANU_TASK_ID === taskId) {
    // A new snapshot would free the agent from the task and the configuration that it was given.
    throw new Error(`${taskId}: its own agent cannot dispatch it again; ask the operator to`);
  }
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
  const { log } = taskFiles(workspace, taskId);

  if (agent.length === 0) return printResult(flags, result, describeRegistered);
  if (flags.detach) {
    const pid = await detach(workspace, taskId, agent);
    markSuperseded(workspace, taskId, attempt.supersedes);
    return printResult(flags, { ...result, pid, log }, describeDetached);
  }
  printNote(describeStart(result));
  const { stdin, stdout, stderr } = process;
  const { pid, exited } = await startAgent(workspace, taskId, agent, logKeeper(workspace, taskId), {
    stdout: flags.json ? stderr : stdout,
    stderr,
    isTerminal: stdin.isTTY && stdout.isTTY && !flags.json,
  });
  markSuperseded(workspace, taskId, attempt.supersedes);
  const exit = await exited;
  const { alarms, deliveries } = await watchTask(workspace, config, taskId);
  const status = readRegistry(workspace).get(taskId)?.status;
  const failed = exit.exit_code !== 0 && status !== "completed";
  printResult(flags, { ...result, pid, ...exit, status, alarms, deliveries }, describeExit, failed);
}
