import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { messageOf } from "@anu/files";
import { tryGit } from "@anu/git-changes";
import { reportsInWorktree } from "@anu/tasks";
import { memoryPath, type Workspace } from "@anu/workspace";
import { isAgentActive } from "../control/waiting.ts";
import { removeTaskWorktree } from "../remove-worktree.ts";
import { tipOf, withWorktreesLocked } from "../worktree/worktree.ts";
import type { LandingPlan } from "./plan.ts";

/** A report that the records have a copy of would pass for uncommitted work. */
async function dropCollectedReports(workspace: Workspace, projectRoot: string): Promise<void> {
  for (const report of reportsInWorktree(workspace, projectRoot)) {
    const copy = memoryPath(workspace, "reports", basename(report));
    if (!existsSync(copy) || !readFileSync(copy).equals(readFileSync(report))) continue;
    if (!(await tryGit(projectRoot, ["ls-files", "--", report]))) rmSync(report);
  }
}

/** Removes the worktree, or says why it has to stay. */
async function removeWorktree({ attempt, worktree }: LandingPlan): Promise<string | undefined> {
  const { source, path, projectRoot } = worktree;
  if (isAgentActive(attempt.workspace, attempt.taskId)) return "its agent still runs";
  if (!existsSync(path)) return undefined;
  await dropCollectedReports(attempt.workspace, projectRoot);
  return withWorktreesLocked(source, () => removeTaskWorktree(path));
}

/** Removes a landed task's worktree and branch, and gives a warning if they have to stay. */
export async function cleanUp(plan: LandingPlan): Promise<string[]> {
  const { source, path, branch } = plan.worktree;
  const obstacle = await removeWorktree(plan).catch(messageOf);
  if (obstacle) return [`The worktree ${path} stays: ${obstacle}.`];
  // Git keeps a branch that is checked out somewhere. The landed commit is all that this one holds.
  if ((await tipOf(source.mainRoot, branch)) === plan.commit) {
    await tryGit(source.mainRoot, ["branch", "--delete", "--force", branch]);
  }
  return [];
}
