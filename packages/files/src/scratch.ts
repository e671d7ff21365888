import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";

/** Lends `work` an empty folder, which is removed afterwards, even on Ctrl-C. */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "anu-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  // Last, so that the programs that write to it have been ended.
  const forget = onExit(remove, { alwaysLast: true });
  try {
    return await work(folder);
  } finally {
    forget();
    remove();
  }
}
