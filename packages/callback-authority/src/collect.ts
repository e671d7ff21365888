import { join } from "node:path";
import { withLock } from "@anu/files";
import { dispatchedSince, readTaskEntries } from "@anu/tasks";
import { prepareMemory } from "@anu/workspace";
import { classifyCallback } from "./classify.ts";
import { type CallbackContext, requireOrchestrator } from "./context.ts";
import { discoverCallbacks } from "./discover.ts";
import { gatherEvidence } from "./evidence.ts";
import { type Keys, verifyingKeys } from "./keys.ts";
import {
  type Callback,
  callbacksFolder,
  readCallback,
  readCallbacks,
  writeCallback,
} from "./records.ts";
import { requestReverify } from "./reverify.ts";
import { openScheduler } from "./schedulers/list.ts";
import type { Scheduler } from "./schedulers/scheduler.ts";

/** What one round of collecting did with the callbacks that were waiting. */
export type Collection = Record<"accepted" | "rejected" | "waiting", Callback[]>;

async function collectOne(
  context: CallbackContext,
  scheduler: Scheduler,
  callback: Callback,
  keys: Keys,
  now: Date,
): Promise<Callback | undefined> {
  const { workspace, config } = context;
  const { schedule_id: scheduleId, task_id: taskId, sent_at } = callback;
  if (dispatchedSince(workspace, taskId, new Date(sent_at))) {
    writeCallback(workspace, { ...callback, status: "superseded", recorded_at: now.toISOString() });
    return undefined;
  }
  const evidence = await gatherEvidence(workspace, scheduler, keys, { scheduleId, taskId });
  const judgement = classifyCallback(evidence);
  const { classification, reason } = judgement;
  const mayYetShow =
    classification === "UNDETERMINED_HISTORY_GAP" && !(evidence.sources.S1 && evidence.sources.S2);
  if (mayYetShow && now.getTime() - Date.parse(sent_at) < config.callback.deadline * 1000) {
    return { ...callback, reason };
  }
  const status = classification === "ANU_AUTHORITATIVE" ? "accepted" : "rejected";
  // Two collectors may have come this far with one callback, and only one may have it.
  prepareMemory(workspace);
  return withLock(join(callbacksFolder(workspace), scheduleId), async () => {
    const current = readCallback(workspace, scheduleId) ?? callback;
    if (current.status !== "waiting") return undefined;
    if (status === "rejected") await requestReverify(context, evidence, judgement);
    const settled: Callback = {
      ...current,
      result_path: evidence.result_path ?? current.result_path,
      status,
      ...judgement,
      recorded_at: now.toISOString(),
    };
    writeCallback(workspace, settled);
    return settled;
  });
}

/** The collector's gate: verifies each waiting callback, and accepts only the authoritative ones. */
export async function collectCallbacks(
  context: CallbackContext,
  now = new Date(),
): Promise<Collection> {
  requireOrchestrator(context, "collect callbacks");
  const scheduler = openScheduler(context);
  // Under the senders' lock, a callback that is half registered cannot pass for one sent by hand.
  prepareMemory(context.workspace);
  const waiting = await withLock(callbacksFolder(context.workspace), () => {
    const recorded = readCallbacks(context.workspace);
    const known = new Set(recorded.map(({ schedule_id }) => schedule_id));
    return [
      ...recorded.filter(({ status }) => status === "waiting"),
      ...discoverCallbacks(context.workspace, scheduler.historyFolder, known, now),
    ];
  });
  const tasks = readTaskEntries(context.workspace);
  // A missing key ends the round, so it must show before a callback is accepted and goes unreported.
  const keyed: [Callback, Keys][] = [];
  for (const callback of waiting) {
    keyed.push([callback, await verifyingKeys(context, tasks.get(callback.task_id)?.owner)]);
  }
  const collection: Collection = { accepted: [], rejected: [], waiting: [] };
  for (const [callback, keys] of keyed) {
    const outcome = await collectOne(context, scheduler, callback, keys, now);
    if (outcome && outcome.status !== "superseded") collection[outcome.status].push(outcome);
  }
  return collection;
}
