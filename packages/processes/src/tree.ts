/** Signals every process in the group that `leader` started. A group that is gone is no error. */
export function endGroup(leader: number, signal: NodeJS.Signals = "SIGKILL"): void {
  try {
    process.kill(-leader, signal);
  } catch {
    // ESRCH on Linux, and EPERM on macOS when only zombies are left.
  }
}
