import { type Base, type ChangeRequest, resolveBase } from "./base.ts";
import { readBranches } from "./branches.ts";
import { LIST_UNTRACKED, listedPaths } from "./files.ts";
import { git, joinFields, splitFields, tryGit } from "./git.ts";
import { findMergedFiles } from "./merged-work.ts";
import { findRepository, projectFileTest } from "./project.ts";
import { type ScratchGit, withScratchIndex } from "./scratch-index.ts";

/** One file of a change. Paths are from the project root. */
export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The path that a renamed file had. */
  oldPath?: string;
  /** The git object with the earlier content, if that was a regular file. */
  oldBlob?: string;
  /** What git had at the earlier path, be it a file, a link or a submodule. */
  oldEntry?: { mode: string; object: string };
}

/** Everything that differs from the base, committed or not. */
export interface Change {
  root: string;
  /** The base commit and the head commit, unless the repository has none yet. */
  base: string | undefined;
  head: string | undefined;
  baseSource: Base["source"];
  files: ChangedFile[];
  /** Why the change may be larger or smaller than it should be. */
  warnings: string[];
}

const STATUSES: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

async function compareWith(scratchGit: ScratchGit, tree: string): Promise<ChangedFile[]> {
  const flags = [
    "--raw",
    "-z",
    "--no-abbrev",
    "--find-renames",
    "--relative",
    "--ignore-submodules=untracked",
  ];
  const fields = splitFields(await scratchGit(["diff", ...flags, tree, "--"])).values();
  const files: ChangedFile[] = [];
  for (const header of fields) {
    const [oldMode = "", , oldBlob = "", , letter = ""] = header.split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    files.push({
      ...(status === "renamed" && { oldPath: fields.next().value }),
      path: fields.next().value ?? "",
      status,
      ...(oldMode.startsWith(":100") && { oldBlob }),
      ...(status !== "added" && { oldEntry: { mode: oldMode.slice(1), object: oldBlob } }),
    });
  }
  return files;
}

/** Measures the files that the default branch brought in from the fork point, and not from the base. */
async function withoutMergedWork(
  scratchGit: ScratchGit,
  files: ChangedFile[],
  merged: Set<string>,
  { forkPoint }: Base,
): Promise<ChangedFile[]> {
  if (!forkPoint || merged.size === 0) return files;
  const isMerged = ({ path, oldPath = path }: ChangedFile): boolean =>
    merged.has(path) || merged.has(oldPath);
  const sinceMerge = (await compareWith(scratchGit, forkPoint)).filter(isMerged);
  return [...files.filter((file) => !isMerged(file)), ...sinceMerge];
}

/** Reads a project's change. It leaves the repository and its index as they are. */
export async function readChange(request: ChangeRequest): Promise<Change> {
  const { root } = request;
  const reading = Promise.all([readBranches(root), git(root, LIST_UNTRACKED)]);
  // Outside a repository these fail too, and the error below says it better.
  reading.catch(() => {});
  const repository = await findRepository(root);
  if (!repository) {
    throw new Error(
      `${root}: not in a git repository, so there is no change to read; point it at one, or run \`git init\``,
    );
  }
  const [branches, untracked] = await reading;
  const { head, emptyBlob, prefix } = repository;

  return withScratchIndex(root, repository, async (scratchGit) => {
    // Entered as empty and out of date, untracked files take part in the diff without being stored.
    const entries = listedPaths(untracked, request).map(
      (path) => `100644 ${emptyBlob}\t${prefix}${path}`,
    );
    const [base, ignored] = await Promise.all([
      resolveBase(request, repository, branches),
      prefix && tryGit(root, ["check-ignore", "."]),
      entries.length > 0 && scratchGit(["update-index", "-z", "--index-info"], joinFields(entries)),
    ]);
    const [sinceBase, merged] = await Promise.all([
      compareWith(scratchGit, base.tree),
      findMergedFiles(root, base, branches, head),
    ]);
    const isProjectFile = projectFileTest(request);
    const files = (await withoutMergedWork(scratchGit, sinceBase, merged, base))
      .filter(({ path, oldPath = path }) => isProjectFile(path) || isProjectFile(oldPath))
      .sort((a, b) => (a.path < b.path ? -1 : 1));

    const warnings = [...base.warnings];
    if (ignored)
      warnings.push(
        "git ignores the project's folder, so new files are not seen; run `git init` in it",
      );
    return { root, base: base.commit, head, baseSource: base.source, files, warnings };
  });
}

/** Every path that a change touches, the old names of renamed files included. */
export function touchedPaths({ files }: Change): string[] {
  return files.flatMap(({ path, oldPath }) => (oldPath ? [oldPath, path] : [path]));
}
