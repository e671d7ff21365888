import type { ProcessEntry, ProcessSource } from "./source.ts";

const COLUMNS = ["pid", "ppid", "pgid", "stat", "lstart", "args"].flatMap((name) => [
  "-o",
  `${name}=`,
]);
const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ \w+ +\d+ [\d:]+ \d+) *(.*)$/gm;

function ask(program: string, args: string[]): string {
  // `lstart` follows the zone and the locale, which differ between a shell and launchd.
  const env = { PATH: "/bin:/usr/bin:/usr/sbin", TZ: "UTC", LC_TIME: "C", LC_CTYPE: "en_US.UTF-8" };
  const limits = { timeout: 30_000, maxBuffer: 2 ** 28 };
  // The hook asks about processes too, and must not load this module on every call.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout, error } = spawnSync(program, args, { env, encoding: "utf8", ...limits });
  if (error) throw new Error(`${program} could not list the processes (${error.message})`);
  return stdout;
}

function list(selection: string[]): ProcessEntry[] {
  const rows = ask("ps", ["-ww", ...selection, ...COLUMNS]).matchAll(ROW);
  return Array.from(rows, ([, pid, parent, group, state = "", started = "", command = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    started,
    zombie: state.startsWith("Z"),
    command,
  }));
}

/** macOS, through the `ps` options that it shares with Linux. */
export const ps: ProcessSource = {
  all: () => list(["-A"]),
  one: (pid) => list(["-p", String(pid)])[0],
  environment: () => [],
  bootId: () => ask("sysctl", ["-n", "kern.bootsessionuuid"]).trim() || undefined,
};
