import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeJson } from "@anu/files";
import { identifyProcess, livenessOf, type ProcessIdentity } from "@anu/processes";

const OWNER_FILE = "scratch-trees-owner.json";
const PID_NAMESPACE = "/proc/self/ns/pid";
const DAY_MS = 24 * 60 * 60 * 1000;

/** Sandboxes that share a temporary folder each number their processes in their own way. */
interface Owner extends ProcessIdentity {
  namespace?: string;
}

function ownNamespace(): string | undefined {
  return existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : undefined;
}

/** Notes that this process uses a folder, so that a later one can tell when it was abandoned. */
export function claimFolder(folder: string): void {
  const owner: Owner = { ...identifyProcess(), namespace: ownNamespace() };
  writeJson(join(folder, OWNER_FILE), owner);
}

function isAbandoned(folder: string): boolean {
  const file = join(folder, OWNER_FILE);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats || stats.uid !== process.getuid?.()) return false;
  if (Date.now() - stats.mtimeMs > DAY_MS) return true;
  const owner: Owner = JSON.parse(readFileSync(file, "utf8"));
  return owner.namespace === ownNamespace() && livenessOf(owner) === "dead";
}

/** Removes the scratch trees of processes that were killed before they could do so. */
export async function clearAbandonedTrees(): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => []);
  for (const name of names.filter((each) => each.startsWith("anu-"))) {
    const folder = join(tmpdir(), name);
    try {
      if (isAbandoned(folder)) await rm(folder, { recursive: true, force: true });
    } catch {
      // It is someone else's, or another run is clearing it.
    }
  }
}
