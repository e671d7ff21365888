import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { Script } from "node:vm";

/** A bundle's exports. `saveCache` stores what V8 has compiled by then, if there was no cache. */
export interface CachedBundle<Exports> {
  exports?: Exports;
  saveCache(warmUp?: () => void): void;
}

/** More than any bundle or cache. Only the pages that a read fills cost anything. */
const BUFFER_BYTES = 8 * 1024 * 1024;

function readInto(buffer: Buffer, file: string): Buffer {
  const descriptor = openSync(file, "r");
  const length = readSync(descriptor, buffer, 0, buffer.length, 0);
  closeSync(descriptor);
  return buffer.subarray(0, length);
}

/** Beside the bundle, or in the user's own cache where the installation is read-only. */
function cacheFolders(folder: string): string[] {
  const { XDG_CACHE_HOME, HOME } = process.env;
  const own = XDG_CACHE_HOME || (HOME && `${HOME}/.cache`);
  return own ? [folder, `${own}/anu`] : [folder];
}

function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Loads `main.cjs` in `folder`, an ASCII function of `(module, require, __dirname)`, from V8's code cache.
 * Compiling a bundle can take longer than all that it does, and Node 20 keeps no such cache itself.
 * V8 ties a cache only to the length of its source, so `key` must differ for each build.
 */
export function loadBundle<Exports>(
  folder: string,
  key: string,
  require: NodeJS.Require,
): CachedBundle<Exports> {
  const filename = `${folder}/main.cjs`;
  const name = `${key}.${process.version}.${process.arch}.cache`;
  const cache = cacheFolders(folder).find((each) => existsSync(`${each}/${name}`));
  // Touching fresh memory is a large part of a start, so both files pass through one buffer.
  const buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  const source = readInto(buffer, filename).toString("latin1");
  const cachedData = cache === undefined ? undefined : readInto(buffer, `${cache}/${name}`);
  const script = new Script(source, { filename, cachedData });
  const loaded: { exports?: Exports } = {};
  script.runInThisContext()(loaded, require, folder);

  function saveCache(warmUp?: () => void): void {
    const target = script.cachedDataRejected !== false && cacheFolders(folder).find(isWritable);
    if (!target) return;
    const draft = `${target}/${process.pid}.${name}`;
    try {
      warmUp?.();
      writeFileSync(draft, script.createCachedData());
      renameSync(draft, `${target}/${name}`);
    } catch {
      // A full disk costs only the speed.
    }
  }
  return { exports: loaded.exports, saveCache };
}
