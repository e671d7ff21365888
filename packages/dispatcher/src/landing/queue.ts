import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readJson, withLock, writeJson } from "@anu/files";
import { identifyProcess, livenessOf, processIdentity } from "@anu/processes";
import type { Checkout } from "@anu/workspace";

const PAUSE_MS = 250;

function takeTurn(file: string): boolean {
  const holder = readJson(file, processIdentity);
  const liveness = holder ? livenessOf(holder) : "dead";
  if (liveness === "alive") return false;
  if (liveness === "unknown") {
    throw new Error(`${file}: another user or machine is landing a task; if none is, remove it`);
  }
  writeJson(file, identifyProcess());
  return true;
}

/**
 * Runs `work` while nothing else lands in the repository. A landing takes minutes and may keep its
 * process too busy to renew a lock, so its turn lasts for as long as that process lives.
 */
export async function inTurn<T>(
  { commonDirectory }: Checkout,
  onWait: () => void,
  work: () => Promise<T>,
): Promise<T> {
  const file = join(commonDirectory, "anu-landing.json");
  while (!(await withLock(file, () => takeTurn(file)))) {
    onWait();
    await sleep(PAUSE_MS);
  }
  try {
    return await work();
  } finally {
    rmSync(file, { force: true });
  }
}
