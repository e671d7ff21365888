import { realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { withScratchFolder } from "@anu/files";
import { git, tryGit, WITHOUT_HOOKS } from "@anu/git-changes";
import type { Checkout } from "@anu/workspace";
import { type Worktree, withWorktreesLocked } from "../worktree/worktree.ts";

/** The folder that holds a landing's worktree, and by which a later landing knows it. */
const HOLDER = "anu-landing";

/** A worktree that is on no branch, and the project's folder in it. */
export type Scratch = Pick<Worktree, "path" | "projectRoot">;

/** Landings go one at a time, so any other such worktree is that of one that was killed. */
async function removeScratchWorktrees(source: Checkout): Promise<void> {
  const listing = await git(source.root, ["worktree", "list", "--porcelain"]);
  for (const line of listing.split("\n").filter((each) => each.startsWith("worktree "))) {
    const path = line.slice("worktree ".length);
    const holder = dirname(path);
    if (basename(holder) !== HOLDER || !basename(dirname(holder)).startsWith("anu-")) continue;
    await tryGit(source.root, ["worktree", "remove", "--force", "--force", path]);
  }
}

/** Lends `work` a clean checkout of a commit. As a worktree, it has the repository's own settings. */
export function withScratchWorktree<T>(
  { source, path: taskPath, projectRoot }: Worktree,
  commit: string,
  work: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  return withScratchFolder(async (folder) => {
    // Some tools take a project's name from its folder.
    const path = join(realpathSync(folder), HOLDER, basename(source.root));
    try {
      await withWorktreesLocked(source, async () => {
        await removeScratchWorktrees(source);
        await git(source.root, [...WITHOUT_HOOKS, "worktree", "add", "--detach", path, commit]);
      });
      return await work({ path, projectRoot: join(path, relative(taskPath, projectRoot)) });
    } finally {
      await withWorktreesLocked(source, () => removeScratchWorktrees(source));
    }
  });
}
