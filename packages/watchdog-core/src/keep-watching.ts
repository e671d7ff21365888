import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@anu/files";
import { loadConfig } from "@anu/gate-config";
import { type Delivery, deliverWaiting } from "@anu/notify";
import { maskSecrets, type Workspace } from "@anu/workspace";
import { type Pass, type PassOptions, runPass } from "./pass.ts";

/** How to keep watching, and whom to tell what happens. */
export interface WatchOptions extends Pick<PassOptions, "dryRun"> {
  /** The pause between passes. */
  seconds: number;
  onPass(pass: Pass, isFirst: boolean): void;
  onDeliveries(deliveries: Delivery[]): void;
  /** Hears of an error once, however many passes in a row it spoils. */
  onError(message: string): void;
}

/** A timer this late was not merely on a busy machine. */
const FROZEN_MS = 30_000;

/** Makes passes until the process ends. One that fails, say on a half-written registry, ends nothing. */
export async function keepWatching(
  workspace: Workspace,
  { seconds, dryRun, onPass, onDeliveries, onError }: WatchOptions,
): Promise<never> {
  let isFirst = true;
  let paused = false;
  let lastError = "";
  for (;;) {
    try {
      const config = loadConfig(workspace.config);
      onPass(await runPass(workspace, config, { dryRun, paused }), isFirst);
      isFirst = false;
      paused = false;
      lastError = "";
      if (!dryRun) onDeliveries(await deliverWaiting(workspace, config.notify));
    } catch (error) {
      const message = maskSecrets(messageOf(error));
      if (message !== lastError) onError(message);
      lastError = message;
    }
    const due = Date.now() + seconds * 1000;
    await sleep(seconds * 1000);
    paused ||= Date.now() - due > FROZEN_MS;
  }
}
