import { tryGit } from "@anu/git-changes";

/** How long GitHub is given to show a push in its pull request. */
const PUSH_LAG_MS = 60_000;

/** git's output, which is empty outside a repository. */
async function git(cwd: string, ...args: string[]): Promise<string> {
  return (await tryGit(cwd, args)) ?? "";
}

/** The commit that is checked out. */
export const localHead = (cwd: string): Promise<string> => git(cwd, "rev-parse", "HEAD");

/** The URL of the clone's remote, unless it has several, among which gh chooses by its own rules. */
export async function onlyRemote(cwd: string): Promise<string | undefined> {
  const lines = (await git(cwd, "config", "--get-regexp", "^remote\\..*\\.url$")).split("\n");
  return lines.length === 1 ? lines[0]?.split(" ")[1] : undefined;
}

/** The commit that this clone pushed to `branch` a moment ago, which GitHub may not show yet. */
export async function justPushed(
  cwd: string,
  branch: string,
  now: Date,
): Promise<string | undefined> {
  const reflog = ["log", "--walk-reflogs", "-1", "--date=unix", "--format=%H %gd %gs"];
  const entry = await git(cwd, ...reflog, `--remotes=*/${branch}`);
  const [, sha, at] = /^(\w+) \S+@\{(\d+)\} update by push$/.exec(entry) ?? [];
  return now.getTime() - Number(at) * 1000 < PUSH_LAG_MS ? sha : undefined;
}
