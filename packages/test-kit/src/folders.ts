import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onExit } from "signal-exit";

/** The root of ANU's own repository. */
export const REPOSITORY_ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));

/** File contents by relative path. */
export type Files = Record<string, string | Uint8Array>;

/** Writes files under `root`. One that starts with `#!` is made executable. */
export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(root, path);
    const isScript = typeof content === "string" && content.startsWith("#!");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: isScript ? 0o755 : 0o644 });
  }
}

let scratch: string | undefined;

/** Makes a scratch folder that is removed when this process ends. */
export function makeFolder(files: Files = {}): string {
  if (scratch === undefined) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "anu-scratch-")));
    onExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    scratch = folder;
  }
  const root = mkdtempSync(join(scratch, "f"));
  writeFiles(root, files);
  return root;
}
