import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { git } from "@anu/git-changes";
import { findCheckout, type Workspace } from "@anu/workspace";
import { type Attempt, during, earliest } from "./attempt.ts";
import { idFinder } from "./ids.ts";

interface Commit {
  hash: string;
  time: number;
}

/** A repository's recent commits: the tip of each branch, and those that name each task. */
interface History {
  tips: Map<string, Commit>;
  naming: Map<string, Commit[]>;
}

/** Branches that many tasks commit to. */
const SHARED_BRANCH = /^(?:main|master|trunk|develop)$/;

async function readHistory(repository: string, attempts: Attempt[]): Promise<History> {
  const since = new Date(Math.max(0, earliest(attempts).since - 2000)).toISOString();
  const log = await git(
    repository,
    // A stash is named after its branch, and is not delivered work.
    [
      "log",
      "-z",
      "--exclude=refs/stash",
      "--exclude=refs/notes/*",
      "--all",
      `--since=${since}`,
      "--no-show-signature",
      "--decorate=short",
      "--decorate-refs=refs/heads",
      "--format=%H%n%ct%n%D%n%B",
    ],
    { timeoutSeconds: 30 },
  );
  const idsIn = idFinder(attempts.map(({ id }) => id));
  const history: History = { tips: new Map(), naming: new Map() };
  for (const record of log.split("\0")) {
    const [hash = "", seconds, branches = "", ...message] = record.split("\n");
    const commit = { hash, time: Number(seconds) * 1000 };
    for (const branch of branches.match(/[^\s,]+(?=,|$)/g) ?? []) history.tips.set(branch, commit);
    for (const id of idsIn(message.join("\n")))
      history.naming.set(id, [...(history.naming.get(id) ?? []), commit]);
  }
  return history;
}

/** Gives a finder of the commit that holds a task's work. It runs git once for each repository. */
export function commitFinder(
  workspace: Workspace,
  attempts: Attempt[],
): (attempt: Attempt) => Promise<string | undefined> {
  const histories = new Map<string, Promise<History>>();
  return async (attempt) => {
    const { project_root, worktree, branch, base } = attempt.entry;
    const recorded = [worktree, project_root].flatMap((folder) =>
      folder ? resolve(workspace.directory, folder) : [],
    );
    // A worktree may be removed once its work is merged.
    const folder = recorded.find(existsSync);
    const checkout = findCheckout(folder ?? workspace.directory);
    if (!checkout && !folder && recorded[0]) throw new Error(`${recorded[0]}: its project is gone`);
    if (!checkout) return undefined;

    const reading = histories.get(checkout.commonDirectory) ?? readHistory(checkout.root, attempts);
    histories.set(checkout.commonDirectory, reading);
    const { tips, naming } = await reading;
    const checkedOut = (): string =>
      readFileSync(join(checkout.gitDirectory, "HEAD"), "utf8")
        .trim()
        .replace("ref: refs/heads/", "");
    const own = branch ?? (base && folder ? checkedOut() : "");
    const tip = SHARED_BRANCH.test(own) || !(base || attempt.since) ? undefined : tips.get(own);
    return [tip, ...(naming.get(attempt.id) ?? [])].find(
      (commit) => commit && during(attempt, commit.time) && !(base && commit.hash.startsWith(base)),
    )?.hash;
  };
}
