import { readJson, withLock, writeJson } from "@anu/files";
import { memoryPath, prepareMemory, type Workspace } from "@anu/workspace";
import * as z from "zod";

const message = z.object({
  id: z.string(),
  kind: z.enum([
    "alarm",
    "recovery",
    "notice",
    "escalation",
    "approval",
    "reverify",
    "watcher",
    "test",
  ]),
  task_id: z.string().optional(),
  title: z.string(),
  body: z.string(),
  data: z.unknown().optional(),
  recorded_at: z.string(),
});

const outbox = z.looseObject({
  schema: z.literal("anu.outbox.v1").default("anu.outbox.v1"),
  waiting: z.array(message).default([]),
  /** The ids of the latest deliveries, so that a sender who starts over sends nothing twice. */
  delivered: z.array(z.string()).default([]),
  /** Delivered alarms with no recovery yet, for a channel that must hear of them again. */
  firing: z.array(message).default([]),
  /** The channel asked to be left alone until then. */
  retry_at: z.string().optional(),
});

/** A message in an outbox. */
export type QueuedMessage = z.infer<typeof message>;

/** What one notification channel is still owed. */
export type Outbox = z.infer<typeof outbox>;

/** Where a channel's outbox is. */
export function outboxFile(workspace: Workspace, channel: string): string {
  return memoryPath(workspace, "outbox", `${channel}.json`);
}

/** A channel's outbox; an empty one if it was never written. */
export function readOutbox(workspace: Workspace, channel: string): Outbox {
  return readJson(outboxFile(workspace, channel), outbox) ?? outbox.parse({});
}

/** Merges what `change` gives into a channel's outbox, under its lock. */
export function updateOutbox(
  workspace: Workspace,
  channel: string,
  change: (stored: Outbox) => Partial<Outbox>,
): Promise<void> {
  const file = outboxFile(workspace, channel);
  prepareMemory(workspace);
  return withLock(file, () => {
    const stored = readOutbox(workspace, channel);
    writeJson(file, { ...stored, ...change(stored) });
  });
}
