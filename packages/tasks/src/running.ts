/** Whether a task is running, however another tool spells that. The hook's entries are unchecked. */
export function isRunning({ status }: { status?: unknown }): boolean {
  return typeof status === "string" && status.trim().toLowerCase() === "running";
}
