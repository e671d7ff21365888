import { readdirSync, readFileSync } from "node:fs";
import type { ProcessEntry, ProcessSource } from "./source.ts";

/** A process may end between two reads, or belong to another user. */
const GONE_OR_HIDDEN = new Set<unknown>(["ENOENT", "ESRCH", "EACCES", "EPERM"]);

function read(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch (error) {
    if (error instanceof Error && "code" in error && GONE_OR_HIDDEN.has(error.code)) return "";
    throw error;
  }
}

function one(pid: number): ProcessEntry | undefined {
  const stat = read(`${pid}/stat`);
  if (stat === "") return undefined;
  // The name before these fields may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    started: fields[19] ?? "",
    zombie: fields[0] === "Z" || fields[0] === "X",
    command: read(`${pid}/cmdline`).replaceAll("\0", " ").trim(),
  };
}

/** Linux. A start time counts ticks since boot, so setting the clock does not change it. */
export const procfs: ProcessSource = {
  all: () => readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && one(+name)) || []),
  one,
  environment: (pid) => read(`${pid}/environ`).split("\0"),
  bootId: () => read("sys/kernel/random/boot_id").trim() || undefined,
};
