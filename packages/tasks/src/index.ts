export * from "./hook.ts";
export type { LocatedProject } from "./project.ts";
export { locateProject } from "./project.ts";
export { readEscalation, writeAcknowledgement, writeEscalation } from "./records/escalation.ts";
export type { TaskEntry } from "./records/registry.ts";
export { readRegistry, UNREADABLE_STATUS, updateRegistry } from "./records/registry.ts";
export type { Snapshot } from "./records/snapshot.ts";
export { dispatchedSince, readSnapshot, writeSnapshot } from "./records/snapshot.ts";
export type { DispatchEvent } from "./records/timeline.ts";
export { readDispatchEvents, writeDispatchEvent } from "./records/timeline.ts";
export { readWorkers, whileWorkingOn } from "./records/worker.ts";
export { findReport, reportFinder, reportsFinder } from "./reports.ts";
export { isRunning } from "./running.ts";
export { taskEventFinder } from "./task-events.ts";
export type { TaskMarker } from "./task-files.ts";
export {
  attemptFolder,
  CLOSING_MARKERS,
  checkTaskId,
  DONE_MARKERS,
  ESCALATE_MARKERS,
} from "./task-files.ts";
export { parseTime } from "./times.ts";
