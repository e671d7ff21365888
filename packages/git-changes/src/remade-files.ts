import { existsSync, type Stats } from "node:fs";
import { basename, extname, join } from "node:path";

/** Installed dependencies, caches and coverage reports. */
const TOOL_OUTPUT = new Set([
  ...["node_modules", ".yarn", ".pnpm-store", ".venv", ".tox", ".nox"],
  ...["__pycache__", ".hypothesis", ".cache", ".turbo", ".nx", ".next", ".gradle", ".eslintcache"],
  ...["coverage", ".coverage", ".nyc_output", "htmlcov", ".DS_Store"],
]);
const TOOL_OUTPUT_ENDINGS = [".pyc", ".tsbuildinfo"];
/** A folder with one of these is a cache or a virtual environment. */
const FOLDER_MARKS = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"];

/** Folders that a build tool owns and empties, with the file that shows the tool. */
const OWNED_FOLDERS = [
  ["target", "pom.xml"],
  ["build", "build.gradle"],
  ["build", "build.gradle.kts"],
] as const;
/** A project that ignores its lockfile has it written anew by each install. */
const LOCKFILES = ["Cargo.lock", "package-lock.json", "uv.lock"];

/** Whether an ignored file or folder is an installed dependency, a cache or a coverage report. */
export function isToolOutput(file: string, stats: Stats): boolean {
  if (TOOL_OUTPUT.has(basename(file))) return true;
  if (stats.isDirectory()) return FOLDER_MARKS.some((mark) => existsSync(join(file, mark)));
  return TOOL_OUTPUT_ENDINGS.includes(extname(file));
}

/** Whether installing, building and testing would make an ignored file or folder again. */
export function isRemade(file: string, stats: Stats): boolean {
  const name = basename(file);
  if (isToolOutput(file, stats)) return true;
  if (!stats.isDirectory()) return LOCKFILES.includes(name);
  if (name.endsWith(".egg-info")) return true;
  return OWNED_FOLDERS.some(
    ([folder, mark]) => name === folder && existsSync(join(file, "..", mark)),
  );
}

/** `total` for `total.ts`, `total.d.ts` and `total.cpython-312-darwin.so`. */
export function stemOf(path: string): string {
  return basename(path).split(".")[0] ?? "";
}

const BUILD_FOLDERS = ["dist", "build", "out", "lib", "esm", "cjs", "target", "bin"];

/** Whether a path lies in a folder that builds usually write to. People put files there too. */
export function isInBuildFolder(path: string): boolean {
  return path.split("/").some((name) => BUILD_FOLDERS.includes(name));
}
