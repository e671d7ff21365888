import { writeText } from "@anu/files";
import { loadConfig } from "@anu/gate-config";
import type { Workspace } from "./locate.ts";
import { prepareMemory } from "./memory.ts";
import { learnSecrets, unlessUnreadable } from "./secrets/learn.ts";
import { maskedJson } from "./secrets/mask.ts";

/** `learnSecrets`, for a caller that has not read the workspace's configuration. */
export function loadSecrets(workspace: Workspace): void {
  learnSecrets(
    workspace,
    unlessUnreadable(() => loadConfig(workspace.config)),
  );
}

/** Replaces a record under `memory` in one step, with its secrets hidden. */
export function writeRecord(workspace: Workspace, file: string, record: object): void {
  prepareMemory(workspace);
  loadSecrets(workspace);
  writeText(file, `${maskedJson(record, 2)}\n`);
}
