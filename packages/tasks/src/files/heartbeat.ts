import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Workspace } from "@anu/workspace/hook";
import { maskSecrets, prepareMemory } from "@anu/workspace/hook";
import { taskFiles } from "./paths.ts";

const ACTION = "last action: ";

/** Notes that a task's agent was alive at `now`. The file's modification time is the signal. */
export function touchHeartbeat(workspace: Workspace, taskId: string, now = new Date()): void {
  const { heartbeat } = taskFiles(workspace, taskId);
  if (!existsSync(heartbeat)) {
    prepareMemory(workspace);
    mkdirSync(dirname(heartbeat), { recursive: true });
    writeFileSync(heartbeat, "", { flag: "a" });
  }
  utimesSync(heartbeat, now, now);
}

/** Notes in the heartbeat, which must exist, what the agent is doing. */
export function noteAction(workspace: Workspace, taskId: string, action: string): void {
  writeFileSync(taskFiles(workspace, taskId).heartbeat, ACTION + action.slice(0, 200));
}

/** What the hook last saw a task's agent do. Other tools may write anything in a heartbeat. */
export function readLastAction(workspace: Workspace, taskId: string): string | undefined {
  try {
    const text = readFileSync(taskFiles(workspace, taskId).heartbeat, "utf8");
    return text.startsWith(ACTION) ? maskSecrets(text.slice(ACTION.length)) : undefined;
  } catch {
    return undefined;
  }
}
