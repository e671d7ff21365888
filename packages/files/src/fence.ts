import { AsyncLocalStorage } from "node:async_hooks";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/*
 * A process that is frozen loses its lock to the next one, and may wake up at any point. So each
 * holder has a folder of its own, which the next holder removes. The locked file is replaced by a
 * rename out of that folder, and the system itself refuses that once the folder is gone.
 */

/** The lock went to another process, because this one stood still for too long. */
export class LostLockError extends Error {
  readonly file: string;

  constructor(file: string) {
    super(`${file}: another process took over its lock, so it was left as it is; try again`);
    this.file = file;
  }
}

interface Fence {
  file: string;
  folder: string;
  isReleased: boolean;
}

const fences = new AsyncLocalStorage<Fence[]>();

/** Work that was started under a lock may outlive it, and is then no longer bound by it. */
function activeFences(): Fence[] {
  return (fences.getStore() ?? []).filter((fence) => !fence.isReleased);
}

function raiseFence(file: string): Fence {
  // Beside the real file, since a rename cannot cross file systems.
  const holders = `${existsSync(file) ? realpathSync(file) : file}.holders`;
  const own = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  mkdirSync(join(holders, own), { recursive: true });
  for (const other of readdirSync(holders).filter((name) => name !== own)) {
    rmSync(join(holders, other), { recursive: true, force: true, maxRetries: 3 });
  }
  return { file, folder: join(holders, own), isReleased: false };
}

function removeFence(fence: Fence): void {
  fence.isReleased = true;
  rmSync(fence.folder, { recursive: true, force: true });
  try {
    rmdirSync(dirname(fence.folder));
  } catch {
    // A later holder has its folder there, or has tidied up already.
  }
}

/** Throws if the calling code runs under a lock that it has lost. */
export function checkLocksHeld(): void {
  const lost = activeFences().find((fence) => !existsSync(fence.folder));
  if (lost) throw new LostLockError(lost.file);
}

/** Where the next content of `file` must be drafted, if the calling code holds its lock. */
export function fencedDraftOf(file: string): string | undefined {
  const fence = activeFences().find((each) => each.file === file);
  return fence && join(fence.folder, basename(file));
}

/** Runs `work` as the newest holder of `file`, and keeps every earlier holder from writing. */
export async function withFence<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  const fence = raiseFence(file);
  try {
    return await fences.run([...activeFences(), fence], work);
  } catch (error) {
    throw existsSync(fence.folder) ? error : new LostLockError(file);
  } finally {
    removeFence(fence);
  }
}
