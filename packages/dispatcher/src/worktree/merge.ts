import { type GitOptions, git, tryGit } from "@anu/git-changes";

/** The agent may have edited the project's hooks, and none of them is about ANU's own merges. */
export const WITHOUT_HOOKS = ["-c", "core.hooksPath=/dev/null"];

/** Git's environment for a commit: the operator's identity, or ANU's where git knows of none. */
async function asCommitter(folder: string): Promise<GitOptions> {
  if (await tryGit(folder, ["var", "GIT_COMMITTER_IDENT"])) return {};
  const [name, email] = ["ANU", "anu@localhost"];
  return {
    env: {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    },
  };
}

/** Whether `commit` has all of `ancestor`'s history. */
export async function contains(folder: string, commit: string, ancestor: string): Promise<boolean> {
  return (await tryGit(folder, ["merge-base", "--is-ancestor", ancestor, commit])) !== undefined;
}

/** Merges a commit into a clean work tree without committing, and gives the files in conflict. */
export async function startMerge(top: string, commit: string): Promise<string[]> {
  const flags = [
    "--no-commit",
    "--no-ff",
    "--no-autostash",
    "--no-rerere-autoupdate",
    "--no-squash",
  ];
  try {
    await git(top, [...WITHOUT_HOOKS, "merge", ...flags, commit], await asCommitter(top));
    return [];
  } catch (error) {
    const unmerged = await git(top, ["diff", "--name-only", "-z", "--diff-filter=U"]);
    if (!unmerged) throw error;
    return unmerged.split("\0").filter(Boolean);
  }
}

/** Commits the merge that was started, and gives the commit. */
export async function commitMerge(top: string, message: string): Promise<string> {
  const options = { ...(await asCommitter(top)), input: message };
  await git(top, [...WITHOUT_HOOKS, "commit", "--cleanup=whitespace", "--file=-"], options);
  return git(top, ["rev-parse", "HEAD"]);
}
