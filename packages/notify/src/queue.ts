import { randomUUID } from "node:crypto";
import type { ChannelConfig } from "@anu/gate-config";
import { maskedJson, maskSecrets, type Workspace } from "@anu/workspace";
import { openChannel } from "./channels/list.ts";
import { type QueuedMessage, updateOutbox } from "./outbox.ts";
import { learnChannelSecrets } from "./secrets.ts";

/** Something to tell the operator. `data` is for programs. One `id` is delivered only once. */
export type Message = Omit<QueuedMessage, "id" | "recorded_at"> & { id?: string };

/** Gives a message its id and time, and hides the secrets in every text of it. */
export function seal(message: Message): QueuedMessage {
  const { id = randomUUID(), kind, task_id, title, body, data } = message;
  return {
    id,
    kind,
    task_id,
    title: maskSecrets(title),
    body: maskSecrets(body),
    data: data && JSON.parse(maskedJson(data)),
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
  learnChannelSecrets(workspace, configs);
  const sealed = messages.map(seal);
  const updates = configs.map(openChannel).map(({ name, tracksAlarms }) =>
    updateOutbox(workspace, name, ({ waiting, delivered }) => {
      const known = new Set([...delivered, ...waiting.map(({ id }) => id)]);
      const added = sealed.filter(
        ({ id, kind }) => !known.has(id) && (kind !== "recovery" || tracksAlarms),
      );
      return { waiting: [...waiting, ...added] };
    }),
  );
  // One outbox that cannot be written must not keep the others from theirs.
  await Promise.allSettled(updates);
  await Promise.all(updates);
}
