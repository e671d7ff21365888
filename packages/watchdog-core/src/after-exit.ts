import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@anu/gate-config";
import { type Delivery, deliverWaiting } from "@anu/notify";
import type { Workspace } from "@anu/workspace";
import type { Case } from "./judge.ts";
import { type Pass, passOf, settle } from "./pass.ts";

/** How long a failing channel is tried, since no later pass may come. */
const PATIENCE_SECONDS = 10;
const LONGEST_PAUSE_MS = 30_000;

/** The agent has exited, and only a process that it left behind puts off the verdict. */
function isOutlived({ verdict, evidence }: Case): boolean {
  if (evidence.exitedAt === undefined) return false;
  return verdict === "alive" || (verdict === "in_progress" && evidence.worker !== undefined);
}

/**
 * Judges one task whose agent has just exited, and delivers its alarm without a watchdog. Tools
 * that outlive the agent get `lingerSeconds` to end, after which the task is left to the watchdog.
 * `hasTools` says that some still run.
 */
export async function watchTask(
  workspace: Workspace,
  config: Config,
  taskId: string,
  lingerSeconds = 3,
): Promise<Pass & { deliveries: Delivery[]; hasTools: boolean }> {
  const round = { workspace, config, wokeAt: undefined };
  const began = Date.now();
  for (;;) {
    const [cases, findings] = await settle(round, new Set([taskId]));
    const waited = Date.now() - began;
    if (
      findings.length > 0 ||
      ![...cases.values()].some(isOutlived) ||
      waited >= lingerSeconds * 1000
    ) {
      const deliveries =
        findings.length > 0 ? await deliverWaiting(workspace, config.notify, PATIENCE_SECONDS) : [];
      const hasTools = [...cases.values()].some(({ evidence }) => evidence.tool !== undefined);
      return { ...passOf(cases.values(), findings), deliveries, hasTools };
    }
    await sleep(Math.min(250 + waited / 4, LONGEST_PAUSE_MS));
  }
}
