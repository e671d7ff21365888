import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { cleanEnvironment, makeFolder, REPOSITORY_ROOT, writeFiles } from "@anu/test-kit";

const FIXTURE = join(REPOSITORY_ROOT, "fixtures/first-release");
const COMMITTED_AT = "2025-03-03T08:00:00Z";

function git(cwd: string, ...args: string[]): void {
  const env = cleanEnvironment({ GIT_AUTHOR_DATE: COMMITTED_AT, GIT_COMMITTER_DATE: COMMITTED_AT });
  execFileSync("git", args, { cwd, env, stdio: "pipe" });
}

/** Restores the fixture, with the very commits that its records name, and gives its checkout. */
export function restoreFirstRelease(): string {
  const folder = makeFolder();
  const root = join(folder, "shop");
  const times: Record<string, string> = JSON.parse(
    readFileSync(join(FIXTURE, "times.json"), "utf8"),
  );
  for (const [path, time] of Object.entries(times)) {
    const stored = readFileSync(
      join(FIXTURE, "files", path.replace(/(^|\/)\./g, "$1dot-")),
      "utf8",
    );
    const text = stored.replaceAll("{{folder}}", folder).replaceAll("{{host}}", hostname());
    writeFiles(root, { [path]: text });
    if (path.endsWith(".key")) chmodSync(join(root, path), 0o600);
    utimesSync(join(root, path), new Date(time), new Date(time));
  }

  git(root, "init");
  git(root, "add", "--all");
  git(root, "commit", "--message", "Start");
  const worktree = join(folder, "shop.worktrees/task-finished");
  git(root, "worktree", "add", worktree, "-b", "anu/task-finished");
  writeFiles(worktree, { "src/tax.js": "export const TAX_RATE = 0.2;\n" });
  git(worktree, "commit", "--all", "--message", "Raise the tax rate");

  // The agent of the running task is still at work.
  utimesSync(join(root, ".anu/memory/heartbeats/task-running.heartbeat"), new Date(), new Date());
  return root;
}
