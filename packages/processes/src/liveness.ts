import { procfs } from "./table/procfs.ts";
import { ps } from "./table/ps.ts";
import type { ProcessEntry } from "./table/source.ts";

/** What tells a process from a later one with its pid. Only what was recorded is compared. */
export interface ProcessIdentity {
  pid: number;
  pid_started?: string;
  boot_id?: string;
  host?: string;
}

/** `unknown` is a process on another host, or one that this user may not see. */
export type Liveness = "alive" | "dead" | "unknown";

/** Every process on this machine at one moment, by pid. */
export type ProcessTable = ReadonlyMap<number, ProcessEntry>;

const source = process.platform === "linux" ? procfs : ps;

let machine: Pick<ProcessIdentity, "boot_id" | "host"> | undefined;

function thisMachine(): Pick<ProcessIdentity, "boot_id" | "host"> {
  machine ??= { boot_id: source.bootId(), host: process.getBuiltinModule("node:os").hostname() };
  return machine;
}

/** The identity of a running process; this one's unless a pid is given. */
export function identifyProcess(pid: number = process.pid): ProcessIdentity {
  return { pid, pid_started: source.one(pid)?.started, ...thisMachine() };
}

/** Reads every process at once, for callers that ask about many. */
export function readProcessTable(): ProcessTable {
  const table = new Map(source.all().map((entry) => [entry.pid, entry]));
  if (table.has(process.pid)) return table;
  throw new Error("the process table could not be read; check that /proc or ps is available");
}

/** The value that a process was started with for a variable. Only Linux tells. */
export function startedWith(pid: number, variable: string): string | undefined {
  const pair = source.environment(pid).find((each) => each.startsWith(`${variable}=`));
  return pair?.slice(variable.length + 1);
}

/** Whether a record's pid counts on this boot of this machine, an earlier one, or another host. */
export function originOf({
  host,
  boot_id,
}: Omit<ProcessIdentity, "pid">): "this_boot" | "earlier_boot" | "other_host" {
  const here = thisMachine();
  // A Mac takes a new name on each network. Linux containers share a boot id, but no pids.
  if (source === ps && boot_id && boot_id === here.boot_id) return "this_boot";
  if (host && host !== here.host) return "other_host";
  return boot_id && here.boot_id && boot_id !== here.boot_id ? "earlier_boot" : "this_boot";
}

function isHidden(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EPERM";
  }
}

/** Whether a process still runs. A zombie is dead, and so is one whose pid was given to another. */
export function livenessOf(identity: ProcessIdentity, table?: ProcessTable): Liveness {
  const origin = originOf(identity);
  if (origin !== "this_boot") return origin === "other_host" ? "unknown" : "dead";
  const entry = table ? table.get(identity.pid) : source.one(identity.pid);
  if (!entry) return isHidden(identity.pid) ? "unknown" : "dead";
  const reused = identity.pid_started !== undefined && identity.pid_started !== entry.started;
  return entry.zombie || reused ? "dead" : "alive";
}
