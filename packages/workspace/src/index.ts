export { ancestors } from "./checkout.ts";
export { type EventFile, withEventsListed } from "./events/read.ts";
export { newEventId } from "./events/write.ts";
export * from "./hook.ts";
export { configuredPath } from "./paths.ts";
export { type LocatedProject, locateProject, type ProjectChoice } from "./project.ts";
export { wilsonInterval } from "./rates.ts";
export { type Approval, readApprovals } from "./records/approval.ts";
export {
  type Callback,
  type Classification,
  callbacksFolder,
  openReverifyRequests,
  type ReverifyRequest,
  readCallback,
  readCallbackEvents,
  readCallbacks,
  readReverifyRequest,
  writeCallback,
  writeReverifyRequest,
} from "./records/callback.ts";
export { type DispatchEvent, readDispatchEvents, writeDispatchEvent } from "./records/dispatch.ts";
export { readEscalation, writeAcknowledgement, writeEscalation } from "./records/escalation.ts";
export {
  type FinishRecord,
  type GateResult,
  type GateRun,
  readDone,
  readGateRuns,
  writeDone,
  writeGateRun,
} from "./records/finish.ts";
export {
  type HookMarker,
  hookMarker,
  readHookCrashes,
  readHookMarkers,
  recentHookCrashes,
} from "./records/hook-marker.ts";
export { beginObservation, observedSince } from "./records/observation.ts";
export {
  type Outbox,
  outboxFile,
  type QueuedMessage,
  readOutbox,
  updateOutbox,
} from "./records/outbox.ts";
export {
  type Label,
  type ModeChange,
  readLabels,
  readModeChanges,
  writeLabel,
  writeModeChange,
} from "./records/promotion.ts";
export {
  readRegistry,
  type TaskEntry,
  UNREADABLE_STATUS,
  updateRegistry,
} from "./records/registry.ts";
export { dispatchedSince, readSnapshot, type Snapshot, writeSnapshot } from "./records/snapshot.ts";
export {
  type Finding,
  type LastPass,
  type Ledger,
  type LedgerEntry,
  readFindings,
  readLastPass,
  readLedger,
  writeFinding,
  writeLastPass,
  writeLedger,
} from "./records/watchdog.ts";
export {
  readWatchEvents,
  readWatcher,
  type UnsentCallback,
  updateWatcher,
  type WatchEvent,
  type Watcher,
  type WatchRequest,
  type WatchResult,
  watcherNames,
  writeWatchEvent,
} from "./records/watcher.ts";
export { readWorkers, type Worker, whileWorkingOn } from "./records/worker.ts";
export { findReport, reportFinder, reportsFinder } from "./reports.ts";
export { isRunning } from "./running.ts";
export { taskEventFinder } from "./task-events.ts";
export {
  attemptFolder,
  CLOSING_MARKERS,
  DONE_MARKERS,
  ESCALATE_MARKERS,
} from "./task-files.ts";
export { parseTime } from "./times.ts";
