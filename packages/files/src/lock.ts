import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import lockfile from "proper-lockfile";

/** Runs `work` while no other process holds the lock on `file`, which need not exist. */
export async function withLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  mkdirSync(dirname(file), { recursive: true });
  const release = await lockfile
    .lock(file, {
      realpath: false,
      // A killed holder's lock lasts this long. A live holder renews it every second.
      stale: 3500,
      update: 1000,
      retries: { retries: 600, minTimeout: 5, maxTimeout: 100, randomize: true },
    })
    .catch((cause: Error) => {
      throw new Error(`${file}: could not be locked (${cause.message}); try again`, { cause });
    });
  try {
    return await work();
  } finally {
    await release();
  }
}
