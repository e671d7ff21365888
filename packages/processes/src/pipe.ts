import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";

/** What is written to the descriptor `input` comes out of `output`. The caller closes `input`. */
export interface Pipe {
  input: number;
  output: Readable;
}

/**
 * Opens a real pipe. What Node calls one is a socket, which Linux cannot open as /dev/stderr, and to
 * which another Node prints nothing in a sandbox that shuts the network. `onOpen` may open it again.
 */
export function openPipe(onOpen?: (path: string) => void): Pipe {
  const folder = mkdtempSync(join(tmpdir(), "anu-"));
  const fifo = join(folder, "output");
  try {
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$0"', fifo], { stdio: "ignore" });
    // In this order, no open waits for the other end.
    const reader = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
    const input = openSync(fifo, "w");
    onOpen?.(fifo);
    return { input, output: new Socket({ fd: reader, writable: false }) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
