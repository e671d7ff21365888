import { changedBetween, readChange, takeFingerprint } from "@anu/git-changes";
import { locateProject } from "@anu/tasks";
import { loadSecrets, type Workspace } from "@anu/workspace";
import { checkGates } from "./check-gates.ts";
import { decide, type Waiver } from "./decide.ts";
import { GATES } from "./gates/list.ts";
import type { FinishRecord } from "./records.ts";
import { readTaskDocuments } from "./submission.ts";

/** How to run a task's gates. A dispatched task's recorded root and base win over these. */
export interface GateOptions {
  projectRoot?: string;
  base?: string;
  waiver?: Waiver;
}

/** What tests, builds and a running server leave behind in a project that does not ignore it. */
const BY_PRODUCTS = [
  /\.(?:log|out|pid|pyc|tsbuildinfo|db|sqlite3?)(?:-wal|-shm|-journal)?$/,
  /(?:^|\/)(?:\.coverage|(?:junit|coverage)[\w-]*\.xml)$/,
  /^(?:(?!src\/)[^/]+\/)*(?:coverage|htmlcov|dist|build|target|test-results|\.\w*cache)\//,
];

/** Runs every gate on a task, and writes nothing. */
export async function runGates(
  workspace: Workspace,
  taskId: string,
  { waiver, ...flags }: GateOptions = {},
): Promise<FinishRecord> {
  loadSecrets(workspace);
  const project = locateProject({ ...flags, workspace, taskId, recordWins: true });
  const documents = readTaskDocuments(workspace, taskId);
  const change = readChange(project);
  const filesRead = Promise.all([
    takeFingerprint(project),
    // A base that the user named and git cannot find is a mistake in the call, not in the work.
    project.base === undefined ? change.catch(() => undefined) : change,
  ]);
  const checked = await checkGates(GATES, { ...documents, project, change }, filesRead);
  const [before, changed] = await filesRead;
  const after = await takeFingerprint(project);

  const edited = changedBetween(before, after).filter(
    (path) => !BY_PRODUCTS.some((kind) => kind.test(path)),
  );
  const { gate_results, ...verdict } = decide(checked, edited, documents.settings, waiver);
  return {
    schema: "anu.finish.v1",
    task_id: taskId,
    ...verdict,
    finished_at: new Date().toISOString(),
    project_root: project.root,
    base: changed?.base ?? null,
    commit: changed?.head ?? null,
    tree: after.tree,
    gate_results,
  };
}
