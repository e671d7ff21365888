import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { tryGit } from "@anu/git-changes";
import { taskFiles } from "@anu/tasks";
import { type Checkout, findCheckout, findWorkspace, type Workspace } from "@anu/workspace";

/** A task's project folder, as its records have it. */
export interface RecordedPlace {
  workspace: Workspace;
  taskId: string;
  root: string;
  base: string | undefined;
}

/** The project's folder in a copy of its repository, and whether the workspace was copied along. */
export interface Copy {
  root: string;
  hasOwnWorkspace: boolean;
}

/** Whether two work trees belong to one repository. */
export function isSameRepository(a: Checkout, b: Checkout | undefined): boolean {
  if (!b || !existsSync(a.commonDirectory) || !existsSync(b.commonDirectory)) return false;
  return realpathSync(a.commonDirectory) === realpathSync(b.commonDirectory);
}

/** The project's folder in another work tree. */
export function sameFolderIn(checkout: Checkout, root: string): string {
  return join(checkout.root, relative(findCheckout(root)?.root ?? root, root));
}

/** A copied workspace names the original's folders, whose own workspace knows the task too. */
function isCopiedWorkspace({ workspace, taskId, root }: RecordedPlace): boolean {
  const original = findWorkspace(root);
  if (!original || !existsSync(taskFiles(original, taskId).task)) return false;
  return realpathSync(original.directory) !== realpathSync(workspace.directory);
}

/** Finds the copy of a task's repository that holds the workspace, or else the folder `from`. */
export async function findCopy(place: RecordedPlace, from?: string): Promise<Copy | undefined> {
  const { workspace, root, base } = place;
  const original = findCheckout(root);
  const home = findCheckout(workspace.directory);
  if (!original) return undefined;
  if (home && !isSameRepository(home, original) && isCopiedWorkspace(place)) {
    return { root: sameFolderIn(home, root), hasOwnWorkspace: true };
  }
  const here = from === undefined ? undefined : findCheckout(from);
  if (!here || !base || isSameRepository(here, original) || isSameRepository(here, home)) {
    return undefined;
  }
  const hasBase = (await tryGit(here.root, ["cat-file", "-e", base])) !== undefined;
  return hasBase ? { root: sameFolderIn(here, root), hasOwnWorkspace: false } : undefined;
}
