import { commitMerge, contains, git, startMerge, tryGit, WITHOUT_HOOKS } from "@anu/git-changes";
import { maskSecrets } from "@anu/workspace";
import { type LandingPlan, type Refusal, refuse } from "./plan.ts";

/** How git ends a conflict with a commit that is named by its hash, as ANU's merges name it. */
const CONFLICT_MARKER = "^>{7} [0-9a-f]{40}";

async function filesWithMarkers(top: string, commit: string): Promise<string[]> {
  const found = await tryGit(top, ["grep", "-z", "-l", "-I", "-E", CONFLICT_MARKER, commit]);
  const names = (found ?? "").split("\0").filter(Boolean);
  return names.map((name) => name.slice(`${commit}:`.length));
}

/** Merges a task into a scratch worktree that is at `tip`, and gives the commit that it is then at. */
export async function mergeTask(
  top: string,
  { task, commit, target, worktree }: LandingPlan,
  tip: string,
): Promise<string | Refusal> {
  const before = await filesWithMarkers(top, tip);
  const unresolved = (await filesWithMarkers(top, commit)).filter((file) => !before.includes(file));
  if (unresolved.length > 0) return refuse(task.id, "it still has conflict markers in", unresolved);

  if (await contains(top, commit, tip)) {
    await git(top, [...WITHOUT_HOOKS, "checkout", "--detach", commit]);
    return commit;
  }
  const conflicts = await startMerge(top, commit);
  if (conflicts.length > 0) return refuse(task.id, `it conflicts with ${target} in`, conflicts);
  const title = task.title ? `: ${maskSecrets(task.title)}` : "";
  return commitMerge(top, `Merge ${worktree.branch}${title}`);
}
