import { createReadStream, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { taskFiles } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { requireEntry } from "./operator.ts";
import { isAgentActive } from "./waiting.ts";

const PAUSE_MS = 200;

/** The log of a task's current attempt. With `follow`, it goes on until the agent has exited. */
export async function* readLog(
  workspace: Workspace,
  taskId: string,
  { follow = false }: { follow?: boolean } = {},
): AsyncGenerator<Buffer> {
  const { log } = taskFiles(workspace, taskId);
  if (!existsSync(log)) requireEntry(workspace, taskId);
  let start = 0;
  for (;;) {
    // Asked before the read, so that the agent's last lines are not missed.
    const isLastRead = !follow || !isAgentActive(workspace, taskId);
    if (existsSync(log)) {
      for await (const chunk of createReadStream(log, { start })) {
        start += chunk.length;
        yield chunk;
      }
    } else if (isLastRead) {
      throw new Error(`${taskId} has no log; its agent had a terminal, or ANU did not start it`);
    }
    if (isLastRead) return;
    await sleep(PAUSE_MS);
  }
}
