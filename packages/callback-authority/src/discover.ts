import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { filesIn } from "@anu/files";
import { isTaskId, taskFiles } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import type { Callback } from "./records.ts";
import { SCHEDULE_ID } from "./schedulers/scheduler.ts";
import { type Envelope, parseEnvelope } from "./sources/envelope.ts";
import { readHistory } from "./sources/history.ts";

/** Older runs are left alone, so that adopting a scheduler with a past raises no flood of requests. */
const LOOK_BACK_MS = 7 * 24 * 3600 * 1000;

/** One scheduler serves many projects, and their task ids can be the same. */
function isOurs(
  workspace: Workspace,
  taskId: string,
  { canonical_root }: Partial<Envelope>,
): boolean {
  const { directory } = workspace;
  if (canonical_root) return [directory, dirname(directory)].includes(resolve(canonical_root));
  const { task, result } = taskFiles(workspace, taskId);
  return existsSync(task) || existsSync(result);
}

/** The callbacks that an agent registered by hand, which only the scheduler's history shows. */
export function discoverCallbacks(
  workspace: Workspace,
  historyFolder: string,
  known: ReadonlySet<string>,
  now: Date,
): Callback[] {
  return filesIn(historyFolder, ".log").flatMap((file) => {
    const schedule_id = basename(file, ".log");
    if (known.has(schedule_id) || !SCHEDULE_ID.test(schedule_id)) return [];
    const { mtime } = statSync(file);
    if (now.getTime() - mtime.getTime() > LOOK_BACK_MS) return [];
    const envelope = parseEnvelope(
      readHistory(historyFolder, schedule_id).runs.at(-1)?.prompt ?? "",
    );
    const task_id = envelope?.task_id;
    // A schedule that hands a task to an agent names the task too, and is rightly the agent's.
    const reportsBack =
      envelope?.callback_kind ?? envelope?.collector_role ?? envelope?.result_path;
    if (!reportsBack || !task_id || !isTaskId(task_id) || !isOurs(workspace, task_id, envelope))
      return [];
    const times = { sent_at: mtime.toISOString(), recorded_at: now.toISOString() };
    return { schema: "anu.callback.v1", schedule_id, task_id, status: "waiting", ...times };
  });
}
