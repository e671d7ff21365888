import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ancestors } from "@anu/workspace";
import type { Folder } from "../detection/folders.ts";

/** The virtual environment that a folder holds. */
export function environmentIn(path: string): string | undefined {
  return [".venv", "venv", "env"]
    .map((name) => join(path, name))
    .find((each) => existsSync(join(each, "bin/python")));
}

/** How to start pytest for a folder. */
export interface Launcher {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** It is the machine's pytest, for want of a virtual environment. */
  isGlobal: boolean;
}

/** Prefers the project's virtual environment, then the active one, then the PATH. */
export function findPytest({ path, directory }: Folder): Launcher {
  const { PATH = "", PYTHONPATH, VIRTUAL_ENV } = process.env;
  const depth = directory === "." ? 0 : directory.split("/").length;
  const environment =
    ancestors(path)
      .slice(0, depth + 1)
      .map(environmentIn)
      .find(Boolean) ?? VIRTUAL_ENV;
  if (environment) {
    const bin = join(environment, "bin");
    const env = { VIRTUAL_ENV: environment, PATH: [bin, PATH].join(delimiter) };
    return { program: join(bin, "python"), args: ["-m", "pytest"], env, isGlobal: false };
  }
  if (!PATH.split(delimiter).some((each) => existsSync(join(each, "pytest")))) {
    return { program: "python3", args: ["-m", "pytest"], env: {}, isGlobal: true };
  }
  // `python -m pytest` can import from the folder that it runs in, and projects count on that.
  const env = { PYTHONPATH: [path, PYTHONPATH].filter(Boolean).join(delimiter) };
  return { program: "pytest", args: [], env, isGlobal: true };
}
