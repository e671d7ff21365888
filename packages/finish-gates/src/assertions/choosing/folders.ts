import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, relative } from "node:path";
import { shellWord } from "@anu/processes";

const ABSOLUTE_CD = /^cd ["']?([/~][^\s"';&|]*)["']? *&& */;

function folderInProject(path: string, projectRoot: string): string | undefined {
  const own = relative(projectRoot, path);
  if (!own.startsWith("..")) return own;
  // The task was written on another machine, where the project had the same name.
  const segments = path.split("/");
  const at = segments.indexOf(basename(projectRoot));
  return at < 0 || existsSync(path) ? undefined : segments.slice(at + 1).join("/");
}

/** A command with an opening `cd /path/to/project` made relative, so that it checks a worktree too. */
export function fromProjectRoot(command: string, projectRoot: string): string {
  const [opening, path] = ABSOLUTE_CD.exec(command) ?? [];
  if (opening === undefined || path === undefined) return command;
  const folder = folderInProject(path.replace(/^~/, homedir()), projectRoot);
  if (folder === undefined) return command;
  const rest = command.slice(opening.length);
  return folder === "" ? rest : `cd ${shellWord(folder)} && ${rest}`;
}

/** Whether a command is among some assertions, as it is written or as `fromProjectRoot` gave it. */
export function isAmong(command: string, assertions: readonly string[]): boolean {
  const rest = command.replace(ABSOLUTE_CD, "");
  if (assertions.includes(command) || assertions.includes(rest)) return true;
  return rest !== command && assertions.some((each) => each.endsWith(` && ${rest}`));
}
