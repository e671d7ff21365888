import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { withScratchFolder } from "@anu/files";
import { git } from "./git.ts";
import type { Repository } from "./project.ts";

/** Runs git in a project, on an index that is thrown away afterwards. */
export type ScratchGit = (args: readonly string[], input?: string) => Promise<string>;

/** Lends a copy of the index, or a whole empty repository to a folder that has none. */
export function withScratchIndex<T>(
  root: string,
  repository: Repository | undefined,
  work: (scratchGit: ScratchGit) => Promise<T>,
): Promise<T> {
  return withScratchFolder(async (folder) => {
    const index = join(folder, "index");
    const env = {
      GIT_INDEX_FILE: index,
      ...(!repository && { GIT_DIR: folder, GIT_WORK_TREE: resolve(root) }),
    };
    if (!repository) await git(folder, ["init", "--bare", "--template="]);
    // Git reads files that are no older than the index; a newer copy would hide quick edits.
    else if (existsSync(repository.index))
      cpSync(repository.index, index, { preserveTimestamps: true });
    const settings = ["core.splitIndex=false", "core.safecrlf=false", "diff.autoRefreshIndex=true"];
    const flags = settings.flatMap((setting) => ["-c", setting]);
    return work((args, input) => git(root, [...flags, ...args], { env, input }));
  });
}
