import { randomUUID } from "node:crypto";
import type { ChannelConfig } from "@anu/gate-config";
import { type QueuedMessage, updateOutbox, type Workspace } from "@anu/workspace";
import { openChannel } from "./channels/list.ts";
import { secretMasker } from "./secrets.ts";

/** Something to tell the operator. `data` is for programs. One `id` is delivered only once. */
export type Message = Omit<QueuedMessage, "id" | "recorded_at"> & { id?: string };

/** Gives a message its id and time, and hides the secrets in every text of it. */
export function seal(message: Message, mask: (text: string) => string): QueuedMessage {
  const { id = randomUUID(), kind, task_id, title, body, data } = message;
  const hide = (_: string, value: unknown): unknown =>
    typeof value === "string" ? mask(value) : value;
  return {
    id,
    kind,
    task_id,
    title: mask(title),
    body: mask(body),
    data: data && JSON.parse(JSON.stringify(data, hide)),
    recorded_at: new Date().toISOString(),
  };
}

/** Puts messages in every channel's outbox, and sends nothing. */
export async function queueMessages(
  workspace: Workspace,
  configs: ChannelConfig[],
  messages: Message[],
): Promise<void> {
  if (configs.length === 0 || messages.length === 0) return;
  const mask = secretMasker(workspace, configs);
  const sealed = messages.map((message) => seal(message, mask));
  for (const { name, tracksAlarms } of configs.map(openChannel)) {
    const wanted = sealed.filter(({ kind }) => kind !== "recovery" || tracksAlarms);
    await updateOutbox(workspace, name, ({ waiting, delivered }) => {
      const known = new Set([...delivered, ...waiting.map(({ id }) => id)]);
      return { waiting: [...waiting, ...wanted.filter(({ id }) => !known.has(id))] };
    });
  }
}
