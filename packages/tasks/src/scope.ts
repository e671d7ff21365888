import { isAbsolute, posix, relative, resolve } from "node:path";
import type { Workspace } from "@anu/workspace/hook";
import picomatch from "picomatch";
import { RELATIVE_REPORT_FOLDERS } from "./files/paths.ts";

/** What a task may change. With no `paths`, everything that is not forbidden. */
export interface PathScope {
  paths?: string[];
  forbidden_paths: string[];
}

/** Where a path stands in a task's scope. `pattern` is the entry that forbids it. */
export type ScopeVerdict = { kind: "allowed" | "outside" } | { kind: "forbidden"; pattern: string };

/** The task that a scope belongs to. Patterns count from its project root. */
export interface ScopedTask {
  taskId: string;
  projectRoot: string;
  workspace?: Workspace;
}

/** Puts the task's id where a path says `task-XXXX`. */
function withTaskId(path: string, taskId: string): string {
  return path.replace(/task-X{3,}/gi, taskId);
}

function compile(pattern: string, taskId: string): (path: string) => boolean {
  const written = withTaskId(pattern, taskId)
    .normalize("NFC")
    .replace(/\\(?=[\w*.])/g, "/");
  // Parentheses are route groups in real trees far more often than they are glob syntax.
  const glob = posix
    .normalize(written)
    .replace(/\/$/, "")
    .replace(/[()+|]/g, "\\$&");
  const options = { dot: true, nonegate: true };
  return picomatch(glob === "." ? "**" : [glob || "/", `${glob}/**`], options);
}

/** Finds the pattern that covers one of a file's names. A `!pattern` is an exception to the list. */
function coverage(patterns: string[], taskId: string): (names: string[]) => string | undefined {
  const rules = patterns.map((pattern) => {
    const glob = pattern.replace(/^!/, "");
    const matches = compile(glob, taskId);
    const covers = (name: string): boolean =>
      // A leading slash may mean the root of the disk or of the project.
      isAbsolute(glob) ? matches(resolve("/", name)) : !isAbsolute(name) && matches(name);
    return { pattern, covers };
  });
  return (names) => {
    const hits = rules.filter(({ covers }) => names.some(covers)).map(({ pattern }) => pattern);
    return hits.some((pattern) => pattern.startsWith("!")) ? undefined : hits[0];
  };
}

function pathUnder(folder: string | undefined, file: string): string | undefined {
  const path = folder === undefined ? ".." : relative(folder.normalize("NFC"), file);
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}

/** `task-5.md`, `task-5-notes.md` and `task-5/plan.md` are task-5's; `task-5.1.md` is not. */
function isOwnRecord(path: string | undefined, taskId: string): boolean {
  // The snapshot is what holds the agent to its scope, so it is never the agent's to write.
  if (path === undefined || path.startsWith("snapshots/")) return false;
  return path
    .split("/")
    .some((part) => part.startsWith(taskId) && /^(?:$|[-_]|\.\D)/.test(part.slice(taskId.length)));
}

/**
 * Makes the judge of one task's paths, which may be absolute or count from the project root. A
 * pattern covers dot files, and all that is in a folder it names. Forbidden wins over allowed, and
 * the task's own files under `memory/` are always allowed.
 */
export function scopeMatcher(
  scope: PathScope,
  { taskId, projectRoot, workspace }: ScopedTask,
): (path: string) => ScopeVerdict {
  const forbids = coverage(scope.forbidden_paths, taskId);
  const allows = scope.paths && coverage(scope.paths, taskId);
  return (path) => {
    const file = resolve(projectRoot, path).normalize("NFC");
    const inProject = pathUnder(projectRoot, file);
    const inMemory = pathUnder(workspace?.memory, file);
    if (isOwnRecord(inMemory, taskId)) return { kind: "allowed" };
    const inReports = RELATIVE_REPORT_FOLDERS.map((folder) =>
      pathUnder(resolve(projectRoot, folder), file),
    );
    if (file.endsWith(".md") && inReports.some((path) => isOwnRecord(path, taskId)))
      return { kind: "allowed" };
    const names = [file, inProject, inMemory && `memory/${inMemory}`].flatMap((name) => name || []);
    const pattern = forbids(names);
    if (pattern !== undefined) return { kind: "forbidden", pattern };
    return { kind: !allows || allows(names) !== undefined ? "allowed" : "outside" };
  };
}
