import { accessSync, constants, readFileSync, renameSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

/** A bundle's exports. `saveCache` stores what V8 has compiled by then, if the cache was stale. */
export interface CachedBundle<Exports> {
  exports?: Exports;
  saveCache(warmUp?: () => void): void;
}

function readCache(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/**
 * Loads `main.cjs` in `folder`, a function of `(module, require, __dirname)`, from V8's code cache.
 * Compiling a bundle can take longer than all that it does, and Node 20 keeps no such cache itself.
 */
export function loadBundle<Exports>(
  folder: string,
  buildId: string,
  require: NodeJS.Require,
): CachedBundle<Exports> {
  const filename = `${folder}/main.cjs`;
  const cache = `${folder}/main.${buildId}.${process.version}.${process.arch}.cache`;
  const cachedData = readCache(cache);
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  const loaded: { exports?: Exports } = {};
  script.runInThisContext()(loaded, require, folder);

  function saveCache(warmUp?: () => void): void {
    if (cachedData && !script.cachedDataRejected) return;
    try {
      accessSync(folder, constants.W_OK);
      warmUp?.();
      writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
      renameSync(`${cache}.${process.pid}`, cache);
    } catch {
      // An installation that is read-only works without the cache.
    }
  }
  return { exports: loaded.exports, saveCache };
}
