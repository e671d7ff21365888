import type { TaskEntry } from "../records/entry.ts";

/** The status that an entry with none is read as, so that it does not hide the other tasks. */
export const UNREADABLE_STATUS = "unreadable";

/** What the registry alone says of a task. Markers and processes tell more about an open one. */
export type RegistryStatus =
  ("open" | "unreadable" | "queued") | ("done" | "superseded" | "failed" | "cancelled" | "ended");

/** The statuses that ANU and other tools write. */
const STATUSES = new Map<string, RegistryStatus>([
  ["running", "open"],
  [UNREADABLE_STATUS, "unreadable"],
  ["completed", "done"],
  ["complete", "done"],
  ["done", "done"],
  ["finished", "done"],
  ["superseded", "superseded"],
  ["failed", "failed"],
  ["cancelled", "cancelled"],
  ["canceled", "cancelled"],
  ["escalated", "ended"],
]);

/** Reads an entry's status, however another tool spells it. */
export function registryStatusOf(entry: TaskEntry): RegistryStatus {
  const status = STATUSES.get(String(entry.status).trim().toLowerCase());
  if (status === "ended") return entry.closed_as ?? status;
  if (status) return status;
  return entry.end_time === undefined ? "queued" : "ended";
}

/** Whether the registry has not closed the task, so that the watchdog must judge it. */
export function isOpen(entry: TaskEntry): boolean {
  const status = registryStatusOf(entry);
  return status === "open" || status === "unreadable";
}
