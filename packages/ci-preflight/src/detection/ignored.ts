import { tryGit } from "@anu/git-changes";

/** Whether git ignores a path, which need not exist, so that a tool may write to it unnoticed. */
export async function isIgnored(folder: string, path: string): Promise<boolean> {
  return (await tryGit(folder, ["check-ignore", "--quiet", path])) !== undefined;
}
