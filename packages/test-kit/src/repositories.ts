import { execFileSync } from "node:child_process";
import { cleanEnvironment } from "./binaries.ts";
import { type Files, makeFolder, writeFiles } from "./folders.ts";

/** A real git repository in a scratch folder. */
export interface Repository {
  root: string;
  git(...args: string[]): string;
  write(files: Files): void;
  /** Writes the files, commits everything, and gives the commit. */
  commit(files?: Files, message?: string): string;
}

/** Makes a repository whose first commit, on `main`, holds `files`. */
export function makeRepository(files: Files = {}): Repository {
  const root = makeFolder();
  const git = (...args: string[]): string =>
    execFileSync("git", args, {
      cwd: root,
      env: cleanEnvironment(),
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const write = (changed: Files): void => writeFiles(root, changed);
  const commit = (changed: Files = {}, message = "Change"): string => {
    write(changed);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", message);
    return git("rev-parse", "HEAD");
  };
  git("init", "--quiet");
  commit(files, "Start");
  return { root, git, write, commit };
}

/** The files of a workspace at `.anu/` with the given configuration. */
export function workspaceFiles(config: object = {}): Files {
  return { ".anu/config/gate-config.json": JSON.stringify(config), ".anu/.gitignore": "memory/\n" };
}
