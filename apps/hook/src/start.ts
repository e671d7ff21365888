import { accessSync, constants, readFileSync, renameSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import type * as Main from "./main.ts";

// Compiling the bundle would take longer than all that it does, so it starts from V8's code cache.
const bundle = `${__dirname}/main.cjs`;
const cache = `${__dirname}/main.${BUILD_ID}.${process.version}.${process.arch}.cache`;

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(bundle, "utf8"), { filename: bundle, cachedData });
const loaded: { exports?: typeof Main } = {};
script.runInThisContext()(loaded, require, __dirname);
loaded.exports?.main();

if (!cachedData || script.cachedDataRejected) {
  try {
    accessSync(__dirname, constants.W_OK);
    loaded.exports?.warmUp(require(`${__dirname}/check-config.cjs`));
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // An installation that is read-only works without the cache.
  }
}
