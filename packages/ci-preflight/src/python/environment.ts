import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ancestors } from "@anu/workspace";
import type { Folder } from "../detection/folders.ts";

/** The virtual environment that a folder holds. */
export function environmentIn(path: string): string | undefined {
  return [".venv", "venv", "env"]
    .map((name) => join(path, name))
    .find((each) => ["bin/python", "bin/pytest"].some((file) => existsSync(join(each, file))));
}

/** How to start pytest for a folder. */
export interface Launcher {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** It is the machine's pytest, for want of a virtual environment. */
  isGlobal: boolean;
  isWrapper?: boolean;
}

const IMPORTS_PYTEST = /^(from|import) _?pytest\b/m;

/** The nearest virtual environment in a folder or above it, within its project or its work tree. */
function nearestEnvironment({ path, directory }: Folder): string | undefined {
  const folders = ancestors(path);
  const projectRoot = directory === "." ? 0 : directory.split("/").length;
  const workTree = folders.findIndex((each) => existsSync(join(each, ".git")));
  return folders
    .slice(0, Math.max(projectRoot, workTree) + 1)
    .map(environmentIn)
    .find(Boolean);
}

function launcherIn(environment: string): Launcher {
  const bin = join(environment, "bin");
  const env = { VIRTUAL_ENV: environment, PATH: [bin, process.env.PATH].join(delimiter) };
  const script = join(bin, "pytest");
  if (existsSync(script) && !IMPORTS_PYTEST.test(readFileSync(script, "utf8"))) {
    return { program: script, args: [], env, isGlobal: false, isWrapper: true };
  }
  // The script that pip writes stops working when the environment is moved.
  return { program: join(bin, "python"), args: ["-m", "pytest"], env, isGlobal: false };
}

/** Prefers the project's virtual environment, then the active one, then the PATH. */
export function findPytest(folder: Folder): Launcher {
  const { PATH = "", PYTHONPATH, VIRTUAL_ENV } = process.env;
  const environment = nearestEnvironment(folder) ?? VIRTUAL_ENV;
  if (environment) return launcherIn(environment);
  if (!PATH.split(delimiter).some((each) => existsSync(join(each, "pytest")))) {
    return { program: "python3", args: ["-m", "pytest"], env: {}, isGlobal: true };
  }
  // `python -m pytest` can import from the folder that it runs in, and projects count on that.
  const env = { PYTHONPATH: [folder.path, PYTHONPATH].filter(Boolean).join(delimiter) };
  return { program: "pytest", args: [], env, isGlobal: true };
}
