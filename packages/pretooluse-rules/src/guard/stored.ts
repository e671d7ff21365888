import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Reads JSON that was checked when it was written. Checking it again would double the hook's time. */
export function readStored<T>(file: string): T | undefined {
  try {
    // `trim` takes a byte-order mark off too.
    return JSON.parse(readFileSync(file, "utf8").trim());
  } catch {
    return undefined;
  }
}

/** Does bookkeeping whose failure, as in a read-only workspace, must not change the verdict. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Replaces a file that the hook keeps for itself, if it can. */
export function store(file: string, value: { schema: string }): void {
  attempt(() => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}.tmp`, JSON.stringify(value));
    renameSync(`${file}.${process.pid}.tmp`, file);
  });
}
