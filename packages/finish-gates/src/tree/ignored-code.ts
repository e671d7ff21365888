import { statSync } from "node:fs";
import { posix } from "node:path";
import { type Change, listFiles, listIgnored } from "@anu/git-changes";
import { taskFiles } from "@anu/tasks";
import { isByProduct, isCode, readCode } from "../file-kinds.ts";
import type { Submission } from "../submission.ts";

const stemOf = (path: string): string => posix.parse(path).name;

/**
 * The source files that an agent wrote where git ignores them, and that its change names. What was
 * built from another file has that file's name, and what the checks wrote is newer than `until`.
 */
export async function findIgnoredCode(
  { workspace, task, project }: Submission,
  change: Change,
  until: number,
): Promise<string[]> {
  // The snapshot is written once the worktree is set up.
  const snapshot = statSync(taskFiles(workspace, task.id).snapshot, { throwIfNoEntry: false });
  if (!snapshot) return [];
  const written = (await listIgnored(project.root))
    .flatMap(({ files = [] }) => [...files])
    .filter(([, { mtimeMs }]) => mtimeMs > snapshot.mtimeMs && mtimeMs < until)
    .map(([path]) => path)
    .filter((path) => isCode(path) && !isByProduct(path));
  if (written.length === 0) return [];

  const stems = new Set((await listFiles(project)).map(stemOf));
  const texts = change.files.map(({ path }) => readCode(project.root, path));
  const words = new Set(texts.flatMap((text) => text.split(/[^\w-]+/)));
  return written.filter((path) => !stems.has(stemOf(path)) && words.has(stemOf(path)));
}
