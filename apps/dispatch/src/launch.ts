import { printNote, printResult, printWarning, withProgress } from "@anu/cli-kit";
import {
  type DispatchRequest,
  installWarnings,
  prepareDispatch,
  runAttached,
  runDetached,
} from "@anu/dispatcher/launch";
import { taskFiles } from "@anu/tasks";
import { describeDetached, describeExit, describeRegistered, describeStart } from "./wording.ts";

interface LaunchFlags {
  detach?: boolean;
  worktree?: true;
  owner?: string;
  json?: boolean;
}

/** Only a new worktree needs the installer, which is slow to load. */
async function worktreeHook(): Promise<DispatchRequest["worktree"]> {
  const { installInWorktree } = await import("@anu/setup");
  return { installHook: installInWorktree };
}

/** Registers the task and, given an agent, runs it. `summary` opens the result. */
export async function launch(
  request: DispatchRequest,
  flags: LaunchFlags,
  summary: { task_id: string; warnings: string[] },
): Promise<void> {
  const { workspace, config, project, agent } = request;
  const taskId = summary.task_id;
  const worktree = flags.worktree && (await worktreeHook());
  const warnings = worktree ? installWarnings(project.root, config.dispatch) : [];
  if (!flags.json) for (const warning of warnings) printWarning(warning);
  const attempt = await withProgress(`Preparing ${taskId}`, () =>
    prepareDispatch({ ...request, owner: flags.owner, worktree }),
  );
  const result = { ...summary, ...attempt, warnings: [...summary.warnings, ...warnings] };
  if (agent.length === 0) return printResult(flags, result, describeRegistered);

  const agentLaunch = { workspace, config, taskId, command: agent };
  if (flags.detach) {
    const pid = await runDetached(agentLaunch, attempt.supersedes);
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
