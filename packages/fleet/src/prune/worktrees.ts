import { existsSync, realpathSync } from "node:fs";
import { messageOf } from "@anu/files";
import { git, tryGit } from "@anu/git-changes";
import type { TaskEntry } from "@anu/tasks";
import { findCheckout, isWithin } from "@anu/workspace";

/** What became of an archived task's worktree. Its branch always stays. */
export type WorktreeFate = { path: string } & (
  | { removed: true }
  | { removed: false; reason: string }
);

async function isMerged(path: string, mainRoot: string): Promise<boolean> {
  const head = await git(path, ["rev-parse", "HEAD"]);
  for (const target of ["HEAD", "refs/remotes/origin/HEAD"]) {
    const contains = await tryGit(mainRoot, ["merge-base", "--is-ancestor", head, target]);
    if (contains !== undefined) return true;
  }
  return false;
}

/** Throws the reason for which a worktree has to stay. */
async function removeWorktree(path: string, others: TaskEntry[], dryRun: boolean): Promise<void> {
  const root = realpathSync(path);
  const checkout = findCheckout(root);
  if (checkout?.root !== root || checkout.mainRoot === root)
    throw new Error("it is no linked worktree");
  const isInside = (folder?: string): boolean =>
    folder !== undefined && (isWithin(folder, path) || isWithin(folder, root));
  if (others.some(({ worktree, project_root }) => isInside(worktree) || isInside(project_root))) {
    throw new Error("another task uses it");
  }
  // Spelled out, because a user's settings can hide untracked files from git's own check.
  const changes = await git(root, ["status", "--porcelain", "--untracked-files=normal"]);
  if (changes) throw new Error("it has uncommitted changes");
  if (!(await isMerged(root, checkout.mainRoot))) throw new Error("its commits are not merged");
  if (!dryRun) await git(checkout.mainRoot, ["worktree", "remove", root]);
}

/** Removes those worktrees of `archived` that are clean, merged and used by none of `others`. */
export async function pruneWorktrees(
  archived: TaskEntry[],
  others: TaskEntry[],
  dryRun: boolean,
): Promise<WorktreeFate[]> {
  const paths = new Set(archived.flatMap(({ worktree }) => worktree ?? []));
  const fates: WorktreeFate[] = [];
  for (const path of [...paths].filter(existsSync)) {
    try {
      await removeWorktree(path, others, dryRun);
      fates.push({ path, removed: true });
    } catch (error) {
      fates.push({ path, removed: false, reason: messageOf(error) });
    }
  }
  return fates;
}
