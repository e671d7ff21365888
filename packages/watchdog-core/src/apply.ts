import { queueMessages } from "@anu/notify";
import { asMessage } from "./findings/describe.ts";
import type { Round } from "./judge.ts";
import type { Plan } from "./plan.ts";
import { type Ledger, type WatchdogFinding, writeFinding, writeLedger } from "./records.ts";

/**
 * Stores the plans and publishes their findings. The first write of the ledger decides; the rest
 * can be repeated, so a watchdog killed at any point neither loses an alarm nor raises it twice.
 */
export async function applyPlans(
  { workspace, config }: Round,
  ledger: Ledger,
  plans: Map<string, Plan>,
  findings: WatchdogFinding[],
): Promise<void> {
  const tasks = { ...ledger.tasks };
  for (const [id, { entry }] of plans) {
    if (entry) tasks[id] = entry;
    else delete tasks[id];
  }
  const unpublished = [...ledger.unpublished, ...findings];
  writeLedger(workspace, { ...ledger, tasks, unpublished });
  if (unpublished.length === 0) return;

  for (const finding of unpublished) writeFinding(workspace, finding);
  // An outbox that cannot be read is reported by its delivery, and tried again by the next pass.
  await queueMessages(workspace, config.notify, unpublished.map(asMessage)).then(
    () => writeLedger(workspace, { ...ledger, tasks, unpublished: [] }),
    () => {},
  );
}
