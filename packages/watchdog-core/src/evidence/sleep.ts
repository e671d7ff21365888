import { hostname } from "node:os";
import { runLimited } from "@anu/processes";
import type { LastPass } from "../records.ts";

/** Time servers move the clock by less than this between two passes. */
const JUMP_MS = 5000;

/** The monotonic clock of macOS runs on during sleep, but its kernel notes each waking. */
async function macWakeTime(): Promise<string | undefined> {
  const { stdout } = await runLimited("/usr/sbin/sysctl", ["-n", "kern.waketime"], {
    timeoutSeconds: 5,
  });
  const seconds = Number(/\bsec = (\d+)/.exec(stdout)?.[1]);
  return seconds ? new Date(seconds * 1000).toISOString() : undefined;
}

/** The record of a pass made `now`, with when the machine last woke. A `paused` watchdog has just woken. */
export async function readClocks(
  previous: LastPass | undefined,
  now: number,
  paused = false,
): Promise<LastPass> {
  const recorded_at = new Date(now).toISOString();
  const host = hostname();
  const clock_offset_ms = Date.now() - Number(process.hrtime.bigint() / 1_000_000n);
  const here = previous?.host === host ? previous : undefined;
  const jumped = here !== undefined && clock_offset_ms - here.clock_offset_ms > JUMP_MS;
  const noted = process.platform === "darwin" ? await macWakeTime() : here?.woke_at;
  const woke_at = paused || jumped ? recorded_at : noted;
  return { schema: "anu.watchdog-pass.v1", recorded_at, host, clock_offset_ms, woke_at };
}
