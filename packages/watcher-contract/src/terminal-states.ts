/** The states in which a CI watcher stops and reports. */
export const TERMINAL_STATES = [
  "MERGE_READY",
  "CI_FAILED",
  "CHAIR_REQUIRED",
  "HEAD_CHANGED",
  "MERGED",
  "CLOSED",
  "LOOP_BOUNDARY",
] as const;

/** A state in which a CI watcher stops and reports. */
export type TerminalState = (typeof TERMINAL_STATES)[number];
