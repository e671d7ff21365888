import type { Workspace } from "@anu/workspace/hook";
import { checkTaskId } from "../id.ts";
import type { TaskMarker } from "./marker-names.ts";

/** Where one task's files are. */
export interface TaskFiles {
  task: string;
  /** The usual name of the report; `<id>-<slug>.md` beside it counts too. */
  report: string;
  snapshot: string;
  heartbeat: string;
  log: string;
  result: string;
  /** The folder of its earlier attempts. */
  attempts: string;
  marker(name: TaskMarker): string;
}

/** The paths of one task's files. An id that could leave its folder is refused. */
export function taskFiles({ memory, events }: Workspace, id: string): TaskFiles {
  checkTaskId(id);
  return {
    task: `${memory}/tasks/${id}.md`,
    report: `${memory}/reports/${id}.md`,
    snapshot: `${memory}/snapshots/${id}.json`,
    heartbeat: `${memory}/heartbeats/${id}.heartbeat`,
    log: `${memory}/logs/${id}.log`,
    result: `${events}/${id}.result.json`,
    attempts: `${memory}/attempts/${id}`,
    marker: (name) => `${events}/${id}.${name}`,
  };
}

/** Where the files that are set aside at an ISO `time` go, so that they prove nothing. */
export function attemptFolder(workspace: Workspace, id: string, time: string): string {
  return `${taskFiles(workspace, id).attempts}/${time.replaceAll(":", "")}`;
}
