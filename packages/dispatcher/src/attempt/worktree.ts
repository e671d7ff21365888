import { existsSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { withLock, writeText } from "@anu/files";
import type { Config } from "@anu/gate-config";
import { git, tryGit } from "@anu/git-changes";
import { runLimited } from "@anu/processes";
import { type Checkout, findCheckout, tailOf } from "@anu/workspace";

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

/** Makes the worktree from the checkout's HEAD. An earlier attempt's is kept, and gives `true`. */
export async function openWorktree({ source, path, branch }: Worktree): Promise<boolean> {
  const existing = findCheckout(path);
  if (existing?.root === path && existing.commonDirectory === source.commonDirectory) return true;
  const exists = (ref: string): Promise<unknown> =>
    tryGit(source.root, ["rev-parse", "--verify", ref]);
  if (!(await exists("HEAD"))) {
    throw new Error(
      `${source.root}: has no commit to branch from; commit, or leave --worktree out`,
    );
  }
  const hasBranch = Boolean(await exists(`refs/heads/${branch}`));
  const folder = resolve(path, "..");
  if (!existsSync(folder)) writeText(join(folder, ".gitignore"), "*\n");
  // Git fails when it meets a worktree that another git has half made.
  await withLock(join(source.commonDirectory, "anu-worktrees"), async () => {
    // A worktree whose folder was deleted still holds its branch.
    if (hasBranch) await tryGit(source.root, ["worktree", "remove", path]);
    await git(source.root, ["worktree", "add", path, ...(hasBranch ? [branch] : ["-b", branch])]);
  });
  return hasBranch;
}

/** Warns that a worktree will lack what is installed in the project, so that its tests cannot run. */
export function installWarnings(projectRoot: string, { setup }: Config["dispatch"]): string[] {
  const installed = ["node_modules", ".venv"].find((name) => existsSync(join(projectRoot, name)));
  if (setup || !installed) return [];
  return [
    `a new worktree has no ${installed}; put your install command in gate-config.json, as in "dispatch": { "setup": "npm ci" }`,
  ];
}

/** Runs `dispatch.setup` in the worktree. */
export async function runSetup(
  { projectRoot }: Worktree,
  { setup, setup_timeout }: Config["dispatch"],
  env: NodeJS.ProcessEnv,
): Promise<void> {
  if (!setup) return;
  const options = { cwd: projectRoot, env, timeoutSeconds: setup_timeout };
  const outcome = await runLimited("sh", ["-c", setup], options);
  if (outcome.kind === "exited" && outcome.exitCode === 0) return;
  const problem =
    outcome.kind === "timed_out"
      ? `took over ${setup_timeout} s; raise dispatch.setup_timeout`
      : "failed; fix it and dispatch again";
  const tail = tailOf(outcome.stdout + outcome.stderr);
  throw new Error(`${projectRoot}: dispatch.setup ${problem}\n${tail}`.trimEnd());
}
