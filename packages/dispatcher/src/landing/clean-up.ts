import { messageOf } from "@anu/files";
import { git, tryGit } from "@anu/git-changes";
import { isAgentActive } from "../control/waiting.ts";
import { withWorktreesLocked } from "../worktree/worktree.ts";
import type { LandingPlan } from "./plan.ts";

/** Removes a landed task's worktree and branch, and gives a warning if they have to stay. */
export async function cleanUp({ attempt, worktree, commit }: LandingPlan): Promise<string[]> {
  const { source, path, branch } = worktree;
  try {
    if (isAgentActive(attempt.workspace, attempt.taskId)) throw new Error("its agent still runs");
    if (await git(path, ["status", "--porcelain", "--ignored", "--untracked-files=normal"])) {
      throw new Error("it has files that are in no commit");
    }
    await withWorktreesLocked(source, () => git(source.root, ["worktree", "remove", path]));
  } catch (error) {
    return [`${path} stays: ${messageOf(error)}`];
  }
  // Only at the commit that landed, so that no later one is lost.
  await tryGit(source.root, ["update-ref", "-d", `refs/heads/${branch}`, commit]);
  return [];
}
