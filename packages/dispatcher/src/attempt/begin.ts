import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { writeText } from "@anu/files";
import type { Config } from "@anu/gate-config";
import { type Project, recordStart } from "@anu/git-changes";
import {
  claimTask,
  isTaskId,
  readTaskEntries,
  recordFailedLaunch,
  recordPrepared,
  supersedeTask,
  taskFiles,
  writeDispatchEvent,
  writeSnapshot,
} from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { taskEnvironment } from "../agent/command.ts";
import { withInstructions, withoutInstructions } from "../agent/instructions.ts";
import type { EnrichedTask } from "../enrich/enrich.ts";
import { chooseStart } from "./start.ts";
import { openWorktree, planWorktree, runSetup } from "./worktree.ts";

/** What an attempt at a task is made from. */
export interface AttemptRequest {
  workspace: Workspace;
  config: Config;
  project: Project;
  enriched: EnrichedTask;
  owner: string;
  /** Whether `startAgent` follows. If not, the agent starts elsewhere and may share a checkout. */
  launches: boolean;
  /** Asks for a worktree of the task's own, and says how to install the hook in it. */
  worktree?: { installHook(mainRoot: string, worktree: string): unknown };
}

/** A registered attempt. */
export interface Attempt {
  project_root: string;
  branch?: string;
  base?: string;
  task_file: string;
  report: string;
  supersedes: string[];
}

/** The tasks that this one redoes. "Redo UTF-8 handling" names no task. */
function redoneBy(workspace: Workspace, { id, redoes }: EnrichedTask["task"]): string[] {
  const familyOf = (name: string): string | undefined => name.split("-")[0];
  return redoes
    .filter(isTaskId)
    .filter(
      (other) =>
        ["task", familyOf(id)].includes(familyOf(other)) || readTaskEntries(workspace).has(other),
    );
}

/** Marks the tasks that `taskId` redoes. It silences their alarms, so call it once the agent has started. */
export function markSuperseded(workspace: Workspace, taskId: string, redone: string[]): void {
  for (const other of redone) supersedeTask(workspace, other, taskId);
}

/** Registers a task, prepares its checkout, and stores what its agent will be held to. */
export async function beginAttempt(request: AttemptRequest): Promise<Attempt> {
  const { workspace, config, project, owner, launches } = request;
  const { task } = request.enriched;
  const files = taskFiles(workspace, task.id);
  const worktree = request.worktree && planWorktree(project.root, task.id, config.dispatch);
  const project_root = worktree?.projectRoot ?? project.root;
  const branch = worktree?.branch;
  const claimed = await claimTask(workspace, task.id, {
    entry: {
      owner,
      project_root,
      worktree: worktree?.path,
      branch,
      ttl_hours: task.scope.ttl_hours,
    },
    needsCheckout: launches && !worktree,
    redoes: task.redoes,
  });

  const { attempt } = claimed;
  try {
    const isOnOwnBranch = worktree ? await openWorktree(worktree) : false;
    if (worktree) {
      request.worktree?.installHook(worktree.source.mainRoot, worktree.path);
      await runSetup(worktree, config.dispatch, taskEnvironment(workspace, task.id, owner));
    }
    const taskProject = { ...project, root: project_root };
    const fresh = await recordStart(taskProject);
    const start = await chooseStart(taskProject, claimed, { fresh, isOnOwnBranch });
    const text = withoutInstructions(request.enriched.text);
    writeSnapshot(workspace, {
      schema: "anu.snapshot.v1",
      task_id: task.id,
      dispatched_at: String(attempt.startTime),
      project_root,
      ...start,
      text,
      scope: task.scope,
      config,
    });
    writeText(files.task, withInstructions(text, task, files.report));
    // An agent may write its report with `>`, which makes no folder.
    mkdirSync(dirname(files.report), { recursive: true });
    // The watchdog goes by the registry's base, so only this attempt's commits count as delivered.
    await recordPrepared(attempt, { base: fresh.base, launches });
    const supersedes = redoneBy(workspace, task);
    if (!launches) markSuperseded(workspace, task.id, supersedes);
    writeDispatchEvent(workspace, task.id, { kind: "dispatched", owner, project_root, supersedes });
    return {
      project_root,
      branch,
      base: start.base,
      task_file: files.task,
      report: files.report,
      supersedes,
    };
  } catch (error) {
    await recordFailedLaunch(attempt, error);
    throw error;
  }
}
