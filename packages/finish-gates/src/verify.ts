import { lstatSync } from "node:fs";
import { join } from "node:path";
import { takeFingerprint } from "@anu/git-changes";
import { locateProject } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { readDone } from "./records.ts";

/** Whether a task's `.done` still holds. */
export interface Verification {
  task_id: string;
  /** The files match, and there is no gap. */
  verified: boolean;
  reason: string;
  /** Whether the work tree, and the task's own branch if it has one, hold the checked files. */
  files_match: boolean;
  /** The commit of that branch, when they match. */
  commit?: string;
  /** What ANU could not check, and the operator has not accepted. */
  gaps: string[];
  /** Where the files differ: those saved since the gates ran. A deleted file is not among them. */
  touched_since: string[];
}

/** Checks that a task has a `.done`, and that its files are still the ones that the gates saw. */
export async function verifyTask(workspace: Workspace, taskId: string): Promise<Verification> {
  const answer = (verified: boolean, reason: string, touched: string[] = []): Verification => ({
    task_id: taskId,
    verified,
    reason,
    files_match: verified,
    gaps: [],
    touched_since: touched,
  });
  const finish = `run \`anu finish ${taskId}\``;
  const done = readDone(workspace, taskId);
  if (!done) return answer(false, `it has no .done; ${finish}`);
  if (!done.record?.done || done.record.task_id !== taskId) {
    return answer(false, `${done.file} is no record of this task passing its gates; ${finish}`);
  }

  const { project_root: projectRoot, tree, finished_at } = done.record;
  const now = await takeFingerprint(locateProject({ workspace, projectRoot }));
  if (now.tree === tree) return answer(true, `its files are the ones checked at ${finished_at}`);
  const touched = [...now.files.keys()].filter((path) => {
    const stats = lstatSync(join(projectRoot, path), { throwIfNoEntry: false });
    return (stats?.ctimeMs ?? 0) > Date.parse(finished_at);
  });
  return answer(false, `its files have changed since ${finished_at}; ${finish} again`, touched);
}
