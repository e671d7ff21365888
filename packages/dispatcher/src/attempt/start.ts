import { type Project, recordStart, resumeStart, type Start } from "@anu/git-changes";
import {
  type AttemptKey,
  type ClaimedTask,
  locateProject,
  readSnapshot,
  readState,
  readTaskEntries,
  recordExitTree,
  type Snapshot,
} from "@anu/tasks";

/** What a task's change is measured from. */
export type TaskStart = Pick<Snapshot, "base" | "base_tree" | "edits_since">;

/**
 * Where the change of a new attempt begins. What an unfinished attempt did stays part of it, so that
 * a second dispatch cannot pass it off as edits that were there before.
 */
export async function chooseStart(
  project: Project,
  { attempt, earlier }: ClaimedTask,
  { fresh, isOnOwnBranch }: { fresh: Start; isOnOwnBranch: boolean },
): Promise<TaskStart> {
  const isUnfinished = earlier !== undefined && earlier.state.kind !== "done";
  if (!isOnOwnBranch && !isUnfinished) return fresh;
  const snapshot = readSnapshot(attempt.workspace, attempt.taskId);
  if (snapshot?.project_root !== project.root) return fresh;
  // All that is on the task's own branch is its work, whichever attempt did it.
  if (isOnOwnBranch) return { base: snapshot.base, base_tree: snapshot.base_tree };

  const exitTree = earlier?.entry.exit_tree;
  const start = await resumeStart(project, snapshot, exitTree);
  if (exitTree) return start;
  return { ...start, edits_since: snapshot.edits_since ?? snapshot.dispatched_at };
}

/** Notes the files that an ended attempt leaves in a shared checkout, for `chooseStart`. */
export async function noteFilesLeft(attempt: AttemptKey): Promise<void> {
  const { workspace, taskId } = attempt;
  try {
    const entry = readTaskEntries(workspace).get(taskId);
    if (!entry || entry.worktree || readState(workspace, taskId, entry).kind === "done") return;
    const { base, base_tree = base } = await recordStart(locateProject({ workspace, taskId }));
    if (base_tree) await recordExitTree(attempt, base_tree);
  } catch {
    // Without the note, the next attempt answers for every edit since this one began.
  }
}
