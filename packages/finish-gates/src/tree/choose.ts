import { existsSync, realpathSync } from "node:fs";
import { tryGit } from "@anu/git-changes";
import {
  checkoutOf,
  folderOf,
  type LocatedProject,
  locateProject,
  type ProjectChoice,
} from "@anu/tasks";
import { findCheckout } from "@anu/workspace";
import { readDone } from "../records.ts";
import type { TaskDocuments } from "../submission.ts";
import { ownBranchOf } from "./branch.ts";
import { findCopy, isSameRepository, sameFolderIn } from "./copies.ts";

/** The files that a run of the gates is about. */
export interface TaskTree {
  project: LocatedProject;
  /** The task's own branch, if ANU made its worktree. */
  branch?: string;
}

/** The work tree of the same repository that `from` is in, unless ANU made it for another task. */
function worktreeAround(
  from: string,
  root: string,
  { registry }: TaskDocuments,
): string | undefined {
  const here = findCheckout(realpathSync(from));
  if (!here || !isSameRepository(here, findCheckout(root))) return undefined;
  const isTaken = [...registry.values()].some(
    ({ worktree }) => worktree && existsSync(worktree) && realpathSync(worktree) === here.root,
  );
  return isTaken ? undefined : sameFolderIn(here, root);
}

/** The work tree that the task was last finished from, while it is there. */
function lastFinishedFrom(root: string, documents: TaskDocuments): string | undefined {
  const { workspace, task, registry } = documents;
  const entry = registry.get(task.id);
  const last = readDone(workspace, task.id)?.record?.project_root ?? (entry && folderOf(entry));
  const checkout = last !== undefined && existsSync(last) ? findCheckout(last) : undefined;
  if (!checkout || !isSameRepository(checkout, findCheckout(root))) return undefined;
  return sameFolderIn(checkout, root);
}

function chooseRoot(root: string, documents: TaskDocuments, from: string | undefined): string {
  const here = from === undefined ? undefined : worktreeAround(from, root, documents);
  // The operator stays in the registered checkout, wherever the agent has gone.
  const isAgent = process.env.ANU_TASK_ID === documents.task.id;
  if (here !== undefined && (here !== root || isAgent)) return here;
  return lastFinishedFrom(root, documents) ?? root;
}

/** The edits that were in the registered checkout at dispatch never were in another work tree. */
async function movedTo(root: string, project: LocatedProject): Promise<LocatedProject> {
  if (root === project.root) return project;
  if (!existsSync(root)) {
    throw new Error(`${checkoutOf(root)}: lacks the task's folder; finish from ${project.root}`);
  }
  const base = project.start?.base;
  if (base === undefined) return { ...project, root, start: undefined };
  const fork = await tryGit(root, ["merge-base", "HEAD", base]);
  return { ...project, root, start: { base: fork ?? base } };
}

/** Finds the tree that will be merged. `from` is the folder that the gates were called from. */
export async function chooseTree(
  documents: TaskDocuments,
  { from, ...flags }: Pick<ProjectChoice, "projectRoot" | "base"> & { from?: string },
): Promise<TaskTree> {
  const { workspace, task, registry } = documents;
  const taskId = task.id;
  const project = locateProject({ ...flags, workspace, taskId, recordWins: true });
  const { root, start } = project;
  const entry = registry.get(taskId);
  if (!start && !(entry && folderOf(entry))) return { project };

  const copy = await findCopy({ workspace, taskId, root, base: start?.base }, from);
  if (copy?.hasOwnWorkspace && !entry?.worktree)
    return { project: { ...project, root: copy.root } };
  if (copy) {
    throw new Error(
      `${checkoutOf(copy.root)}: is a copy of the repository that ${taskId} works in; bring the work to ${root}, and finish there`,
    );
  }
  if (entry?.worktree) return { project, branch: ownBranchOf(taskId, entry) };
  return { project: await movedTo(chooseRoot(root, documents, from), project) };
}
