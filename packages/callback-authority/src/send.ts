import { join, relative } from "node:path";
import { readJson, withLock, writeJson } from "@anu/files";
import { checkTaskId, dispatchedSince, findReport, taskFiles } from "@anu/tasks";
import type { WatchResult } from "@anu/watcher-contract";
import * as z from "zod";
import type { Desk } from "./desk.ts";
import { fingerprint } from "./digest.ts";
import { sendingKey } from "./keys.ts";
import { type Callback, callbacksFolder, readCallbacks, writeCallback } from "./records.ts";
import { openScheduler } from "./schedulers/list.ts";
import { formatEnvelope } from "./sources/envelope.ts";
import { findResult, WATCH_SLUG } from "./sources/result.ts";

/** Registers a callback under the orchestrator's key, for a result that is already on disk. */
export async function sendCallback(
  desk: Desk,
  taskId: string,
  { kind = "normal", file }: { kind?: string; file?: string } = {},
): Promise<Callback> {
  const { workspace, config } = desk;
  const files = taskFiles(workspace, taskId);
  const key = await sendingKey(desk);
  const result = findResult(workspace, taskId, file);
  if (!result) {
    throw new Error(`${files.result}: no such file; write the task's result there, as JSON, first`);
  }
  const announced = {
    task_id: taskId,
    callback_kind: kind,
    owner_key: fingerprint(key),
    result_path: result.path,
    sha256: result.sha256,
  };
  const envelope = formatEnvelope({
    ...announced,
    report_path: relative(workspace.directory, findReport(workspace, taskId) ?? files.report),
    collector_role: config.orchestrator.names[0] ?? "orchestrator",
    canonical_root: workspace.directory,
  });
  return withLock(callbacksFolder(workspace), async () => {
    const schedule_id = await openScheduler(desk).register(envelope, key);
    const now = new Date().toISOString();
    const callback: Callback = {
      schema: "anu.callback.v1",
      schedule_id,
      status: "waiting",
      ...announced,
      sent_at: now,
      recorded_at: now,
    };
    // Left waiting, an earlier callback for this file would be collected twice or look like tampering.
    for (const old of readCallbacks(workspace)) {
      if (old.status === "waiting" && old.result_path === result.path) {
        writeCallback(workspace, { ...old, status: "superseded", recorded_at: now });
      }
    }
    writeCallback(workspace, callback);
    return callback;
  });
}

/** Writes a finished task's result, keeping what its agent put there, and sends the callback. */
export async function sendFinish(desk: Desk, record: { task_id: string }): Promise<Callback> {
  const { result } = taskFiles(desk.workspace, record.task_id);
  writeJson(result, { ...readJson(result, z.looseObject({})), ...record });
  return sendCallback(desk, record.task_id);
}

/** Writes how a watch ended as one of the task's results, and sends its callback once. */
export async function sendWatchResult(
  desk: Desk,
  taskId: string,
  result: WatchResult,
): Promise<Callback> {
  const date = result.recorded_at.replace(/[-:.]/g, "");
  const name = `${checkTaskId(taskId)}.${WATCH_SLUG}-result-${date}.json`;
  const file = join(desk.workspace.events, name);
  const path = relative(desk.workspace.directory, file);
  const sent = readCallbacks(desk.workspace).findLast(({ result_path }) => result_path === path);
  if (sent && !dispatchedSince(desk.workspace, taskId, new Date(sent.sent_at))) return sent;
  writeJson(file, { schema: "anu.watch-result.v1", task_id: taskId, ...result });
  return sendCallback(desk, taskId, { kind: "ci_watch", file });
}
