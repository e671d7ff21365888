import { existsSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { withLock, writeText } from "@anu/files";
import type { Config } from "@anu/gate-config";
import { git, readBranch, tryGit } from "@anu/git-changes";
import type { TaskEntry } from "@anu/tasks";
import { type Checkout, findCheckout, type Workspace } from "@anu/workspace";

/** A task's own branch and worktree. `projectRoot` is the project's folder in it. */
export interface Worktree {
  source: Checkout;
  path: string;
  branch: string;
  projectRoot: string;
}

/** Where a task's worktree goes: beside the checkout, so that its test runners do not find it. */
export function planWorktree(
  projectRoot: string,
  taskId: string,
  settings: Config["dispatch"],
): Worktree {
  const source = findCheckout(projectRoot);
  if (!source) throw new Error(`${projectRoot}: not in a git repository; leave --worktree out`);
  const { mainRoot, root } = source;
  const path = resolve(
    mainRoot,
    settings.worktrees ?? `../${basename(mainRoot)}.worktrees`,
    taskId,
  );
  return {
    source,
    path,
    branch: `anu/${taskId}`,
    projectRoot: join(path, relative(root, projectRoot)),
  };
}

/** The worktree that dispatch gave a task, if it gave it one. Its folder may be gone. */
export function worktreeOf(
  workspace: Workspace,
  taskId: string,
  { worktree: path, branch, project_root }: TaskEntry,
): Worktree | undefined {
  if (!path || branch !== `anu/${taskId}`) return undefined;
  const own = findCheckout(path);
  const source = findCheckout(own?.root === path ? own.mainRoot : workspace.directory);
  if (!source) throw new Error(`${path}: is no longer a worktree; dispatch ${taskId} again`);
  return { source, path, branch, projectRoot: project_root ?? path };
}

/** The branch that a work tree is on, unless its head is detached. */
export async function currentBranch(folder: string): Promise<string | undefined> {
  const ref = await tryGit(folder, ["symbolic-ref", "--quiet", "HEAD"]);
  return ref?.replace("refs/heads/", "");
}

/** The commit that a branch is at, if there is such a branch. */
export async function tipOf(folder: string, branch: string): Promise<string | undefined> {
  return (await readBranch(folder, branch))?.commit;
}

/** Runs `work` while no other process of ANU adds or removes a worktree of the repository. */
export function withWorktreesLocked<T>(source: Checkout, work: () => Promise<T>): Promise<T> {
  // Git fails when it meets a worktree that another git has half made.
  return withLock(join(source.commonDirectory, "anu-worktrees"), work);
}

/** Makes the worktree from the checkout's HEAD. An earlier attempt's is kept, and gives `true`. */
export async function openWorktree({ source, path, branch }: Worktree): Promise<boolean> {
  const existing = findCheckout(path);
  if (existing?.root === path && existing.commonDirectory === source.commonDirectory) return true;
  if (!(await tryGit(source.root, ["rev-parse", "--verify", "HEAD"]))) {
    throw new Error(
      `${source.root}: has no commit to branch from; commit, or leave --worktree out`,
    );
  }
  const hasBranch = Boolean(await tipOf(source.root, branch));
  const folder = resolve(path, "..");
  if (!existsSync(folder)) writeText(join(folder, ".gitignore"), "*\n");
  await withWorktreesLocked(source, async () => {
    // A worktree whose folder was deleted still holds its branch.
    if (hasBranch) await tryGit(source.root, ["worktree", "remove", path]);
    await git(source.root, ["worktree", "add", path, ...(hasBranch ? [branch] : ["-b", branch])]);
  });
  return hasBranch;
}
