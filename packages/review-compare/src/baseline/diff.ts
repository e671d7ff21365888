import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Change, type GitOptions, git, touchedPaths } from "@anu/git-changes";

/** More than any model's context holds. */
const MOST_MEGABYTES = 4;
const DIFF = ["-c", "core.quotePath=false", "diff", "--no-color", "--no-ext-diff"];
const INTEND_TO_ADD = [
  "add",
  "--intent-to-add",
  "--force",
  "--pathspec-from-file=-",
  "--pathspec-file-nul",
];

/** Has git write the diff into `folder`, so that its size is known before it is read. */
async function writeDiffs(change: Change, folder: string): Promise<string[]> {
  const { root, base, files } = change;
  const written: string[] = [];
  const diff = async (args: string[], options?: GitOptions): Promise<void> => {
    const file = join(folder, `${written.length}.diff`);
    await git(root, ["--literal-pathspecs", ...DIFF, `--output=${file}`, ...args], options);
    written.push(file);
  };
  const paths = touchedPaths({
    ...change,
    files: files.filter(({ status }) => status !== "added"),
  });
  if (base && paths.length > 0) await diff([base, "--", ...paths]);

  // Git diffs only the files of an index, so the new ones get an index of their own.
  const added = files.filter(({ status }) => status === "added").map(({ path }) => path);
  if (added.length > 0) {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    await git(root, ["--literal-pathspecs", ...INTEND_TO_ADD], { env, input: added.join("\0") });
    await diff([], { env });
  }
  return written;
}

/** A change as a diff, with its untracked files. One that is too large to review is refused. */
export async function diffOf(change: Change): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "anu-diff-"));
  try {
    const files = await writeDiffs(change, folder);
    const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
    if (bytes > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(
        `${change.root}: the change is over ${MOST_MEGABYTES} MB, too much for one review; pass a later --base`,
      );
    }
    return files.map((file) => readFileSync(file, "utf8")).join("");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
