import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** A killed holder's lock lasts this long. A live holder renews it every second. */
const STALE_MS = 3500;
const PATIENCE_MS = 60_000;

type Release = () => Promise<void>;

/** Takes the lock, unless another process has it. */
async function tryLock(file: string, stale: number): Promise<Release | undefined> {
  const { default: lockfile } = await import("proper-lockfile");
  return lockfile.lock(file, { realpath: false, stale, update: 1000 }).catch((cause) => {
    if (cause.code === "ELOCKED") return undefined;
    throw new Error(`${file}: could not be locked (${cause.message}); try again`, { cause });
  });
}

function isAbandoned(lock: string): boolean {
  const renewed = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  return renewed !== undefined && Date.now() - renewed > STALE_MS;
}

/** The library would let two waiters clear one dead lock, the second removing the first's new one. */
async function clearIfAbandoned(lock: string): Promise<void> {
  const release = isAbandoned(lock) && (await tryLock(lock, STALE_MS));
  if (!release) return;
  if (isAbandoned(lock)) rmSync(lock, { recursive: true, force: true });
  await release();
}

async function acquire(file: string): Promise<Release> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let pause = 5; performance.now() < deadline; pause = Math.min(2 * pause, 100)) {
    const release = await tryLock(file, Number.POSITIVE_INFINITY);
    if (release) return release;
    await clearIfAbandoned(`${file}.lock`);
    await sleep(pause * Math.random());
  }
  throw new Error(`${file}: could not be locked (another process holds it); try again`);
}

/** Runs `work` while no other process holds the lock on `file`, which need not exist. */
export async function withLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  mkdirSync(dirname(file), { recursive: true });
  const release = await acquire(file);
  try {
    return await work();
  } finally {
    await release();
  }
}
