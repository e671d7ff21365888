import { execFileSync, spawn } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";

/** What is written to the descriptor `input` comes out of `output`. The caller closes `input`. */
export interface Outlet {
  input: number;
  output: Readable;
}

// Not execa: these calls hand on raw descriptors, and loading it would slow every launch.

/** A real pipe with two readers. Node's "pipe" is a socket, which Linux cannot open as /dev/stderr. */
function openPipe(): { reader: number; writer: number; spareReader: number } {
  const folder = mkdtempSync(join(tmpdir(), "anu-"));
  const fifo = join(folder, "output");
  try {
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$0"', fifo]);
    // In this order, no open waits for the other end.
    const reader = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
    return { reader, writer: openSync(fifo, "w"), spareReader: openSync(fifo, "r") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * The supervisor sends a line when it is done. If its end closes without one, it was killed, so the
 * log keeper takes over. Whatever output is left after that is thrown away.
 */
const STANDBY = 'read -r finished || "$@" <&3; command -p cat <&3';

/**
 * Opens a pipe for an agent's output that outlives this process, so that neither the agent nor a
 * server that it left dies of SIGPIPE. If this process is killed, the command `logKeeper` reads on.
 */
export function openOutlet(logKeeper: readonly string[]): Outlet {
  const { reader, writer, spareReader } = openPipe();
  const standby = spawn("/bin/sh", ["-c", STANDBY, "sh", ...logKeeper], {
    cwd: "/",
    env: { ...process.env, ANU_TASK_ID: undefined, ANU_ORCHESTRATOR_KEY: undefined },
    stdio: ["pipe", "ignore", "ignore", spareReader],
    detached: true,
  });
  standby.unref();
  closeSync(spareReader);
  const output = new Socket({ fd: reader, writable: false });
  // Writing fails if someone has killed the standby, and then it does not matter.
  output.on("close", () => standby.stdin?.on("error", () => {}).end("\n"));
  return { input: writer, output };
}
