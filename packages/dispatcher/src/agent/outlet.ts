import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";

/** What is written to `input` comes out of `output`, and is dropped once nobody reads that. */
export interface Outlet {
  input: Writable;
  output: Readable;
}

/**
 * Opens a way out for an agent's output that outlives this process. On a plain pipe, the agent, or
 * a server that it left running, would die of SIGPIPE at its first write after the supervisor ends.
 */
export function openOutlet(): Outlet {
  const relay = spawn("/bin/sh", ["-c", "command -p cat; command -p cat >/dev/null"], {
    cwd: "/",
    env: {},
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
  });
  relay.unref();
  return { input: relay.stdin, output: relay.stdout };
}
