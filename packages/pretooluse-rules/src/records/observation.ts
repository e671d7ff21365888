import { existsSync } from "node:fs";
import { readJson } from "@anu/files";
import { memoryPath, type Workspace, writeRecord } from "@anu/workspace";
import * as z from "zod";

const observation = z.object({ schema: z.literal("anu.observation.v1"), began_at: z.string() });

function fileOf(workspace: Workspace): string {
  return memoryPath(workspace, "observation.json");
}

/** When the hook began to observe this workspace's agents, in ISO 8601. */
export function observedSince(workspace: Workspace): string | undefined {
  return readJson(fileOf(workspace), observation)?.began_at;
}

/** Notes that observation begins at `now`, unless it has begun already. */
export function beginObservation(workspace: Workspace, now = new Date()): void {
  if (existsSync(fileOf(workspace))) return;
  writeRecord(workspace, fileOf(workspace), {
    schema: "anu.observation.v1",
    began_at: now.toISOString(),
  });
}
