import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Workspace } from "./locate.ts";
import { holderOf } from "./paths.ts";

/** This file ignores itself too. Git never tracks it, so it is there on every branch. */
function ignoreFolder(folder: string): void {
  writeFileSync(`${folder}/.gitignore`, "*\n");
}

function lacksIgnoreFile(folder: string): boolean {
  return !existsSync(`${folder}/.gitignore`) && existsSync(folder);
}

/** The owner of an adopted workspace, or one who edited its `.gitignore`, may track the records. */
function isMeantToBeIgnored(workspace: Workspace): boolean {
  const rules = `${workspace.directory}/.gitignore`;
  if (!existsSync(rules)) return holderOf(workspace) !== undefined;
  return /^\uFEFF?\/?memory\/?\r?$/m.test(readFileSync(rules, "utf8"));
}

/** Keeps git from staging a `memory` that is already there, or at least the keys in it. */
export function ignoreMemory(workspace: Workspace): void {
  const { memory } = workspace;
  try {
    if (lacksIgnoreFile(memory) && isMeantToBeIgnored(workspace)) ignoreFolder(memory);
    if (lacksIgnoreFile(`${memory}/keys`)) ignoreFolder(`${memory}/keys`);
  } catch {
    // A workspace that cannot be written to can still be read.
  }
}

/** Makes `memory`, private and ignored by git, unless it is there. Call it before any write in it. */
export function prepareMemory(workspace: Workspace): void {
  if (existsSync(workspace.memory)) {
    ignoreMemory(workspace);
    return;
  }
  mkdirSync(workspace.directory, { recursive: true });
  mkdirSync(workspace.memory, { recursive: true, mode: 0o700 });
  ignoreFolder(workspace.memory);
}
