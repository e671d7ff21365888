import { statSync } from "node:fs";
import { readFind } from "../run/find.ts";
import type { Run } from "../run/run.ts";
import { baseName, resolvePath } from "../values.ts";
import type { FileEffect } from "./effect.ts";
import { filesAfterScript, isRemote } from "./reveals.ts";

function each(kind: FileEffect["kind"], paths: string[], recursive = false): FileEffect[] {
  return [...new Set(paths)].map((path) => ({ kind, path, recursive }));
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** `cp`, `mv` and their kin, which write to their last operand or into it. */
function copy(run: Run): FileEffect[] {
  const [folder] = run.values("t", "target-directory");
  const target = folder ?? run.operands.at(-1) ?? "";
  const sources = folder ? run.operands : run.operands.slice(0, -1);
  if (isRemote(target)) return [];
  const isInto =
    folder || sources.length > 1 || target.endsWith("/") || isFolder(resolvePath(run.cwd, target));
  const written = sources.map((source) => (isInto ? `${target}/${baseName(source)}` : target));
  return [...each("move", run.program === "mv" ? sources : [], true), ...each("write", written)];
}

function git(run: Run): FileEffect[] {
  const [subcommand, ...operands] = run.operands;
  const paths = operands.map((path) => [...run.values("C"), path].join("/"));
  if (subcommand === "mv")
    return [...each("move", paths.slice(0, -1)), ...each("write", paths.slice(-1))];
  // git deletes only what it can bring back, so nothing is lost.
  if (subcommand === "rm") return run.flag("cached", "n") ? [] : each("move", paths, run.flag("r"));
  if (subcommand === "restore" && run.flag("S", "staged") && !run.flag("W", "worktree")) return [];
  if (subcommand === "restore") return each("write", paths);
  const split = run.args.indexOf("--");
  if (subcommand !== "checkout" || split < 0) return [];
  return each("write", paths.slice(operands.length - (run.args.length - split - 1)));
}

/** The files that a program would write, move or delete, as it was given them. */
export function changedFiles(run: Run): FileEffect[] {
  switch (run.program) {
    case "rm":
      return each("delete", run.operands, run.flag("r", "R", "recursive"));
    case "rimraf":
      return each("delete", run.operands, true);
    case "unlink":
    case "shred":
      return each("delete", run.operands);
    case "find": {
      const { deletes, matches } = readFind(run.args);
      return deletes ? each("delete", matches) : [];
    }
    case "cp":
    case "mv":
    case "ln":
    case "install":
    case "rsync":
    case "scp":
      return copy(run);
    case "touch":
    case "tee":
    case "sponge":
    case "truncate":
      return each("write", run.operands);
    case "chmod":
    case "chown":
      return each("write", run.operands.slice(run.operands.length > 1 ? 1 : 0));
    case "sed":
    case "perl":
    case "yq":
      return run.flag("i", "in-place", "inplace") ? each("write", filesAfterScript(run)) : [];
    case "dd":
      return each(
        "write",
        run.args.flatMap((arg) => (arg.startsWith("of=") ? arg.slice(3) : [])),
      );
    case "curl": {
      const named = run.values("o", "output", "D", "dump-header", "c", "cookie-jar");
      const fetched = run.flag("O", "remote-name") ? run.operands.map(baseName) : [];
      return each(
        "write",
        [...named, ...fetched].filter((path) => path !== "-"),
      );
    }
    case "wget":
      return each(
        "write",
        run.values("O", "output-document").filter((path) => path !== "-"),
      );
    case "sort":
      return each("write", run.values("o", "output"));
    case "git":
      return git(run);
    default:
      return [];
  }
}
