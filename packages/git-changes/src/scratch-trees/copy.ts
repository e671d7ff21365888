import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";

const FILES_PER_TURN = 200;
const LARGE_BYTES = 1024 * 1024;

/** A link into the work tree leads into the copy, and any other to where it led before. */
function copyLink(from: string, to: string, path: string): void {
  const folder = dirname(join(from, path));
  const written = readlinkSync(join(from, path));
  const target = resolve(folder, written);
  const isInside = `${target}/`.startsWith(`${from}/`);
  if (!isInside) symlinkSync(target, join(to, path));
  else if (written.startsWith("/")) symlinkSync(relative(folder, target) || ".", join(to, path));
  else symlinkSync(written, join(to, path));
}

function copyOne(from: string, to: string, path: string, stats: Stats, keepTime: boolean): void {
  if (stats.isSymbolicLink()) copyLink(from, to, path);
  if (!stats.isFile()) return;
  if (stats.size > LARGE_BYTES) {
    copyFileSync(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
  } else {
    // `copyFile` truncates first, so ext4 writes each file to disk at once and is slow to remove it.
    writeFileSync(join(to, path), readFileSync(join(from, path)), { flag: "wx", mode: stats.mode });
  }
  if (keepTime) utimesSync(join(to, path), stats.atime, stats.mtime);
}

/** Copies files and links from one folder to another, and gives the paths that it could not. */
export async function copyFiles(
  from: string,
  to: string,
  paths: readonly string[],
  { keepTimes = false } = {},
): Promise<string[]> {
  const folders = new Set<string>();
  const failed: string[] = [];
  for (const [index, path] of paths.entries()) {
    // Synchronous copies are the quickest, but running programs need their output read.
    if (index % FILES_PER_TURN === 0) await nextTurn();
    try {
      const folder = dirname(join(to, path));
      if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
      folders.add(folder);
      copyOne(from, to, path, lstatSync(join(from, path)), keepTimes);
    } catch {
      failed.push(path);
    }
  }
  return failed;
}
