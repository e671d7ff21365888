import type { Workspace } from "@anu/workspace";
import { type EventFile, readEvents } from "@anu/workspace";
import * as z from "zod";

const approval = z.object({
  schema: z.literal("anu.approval.v1"),
  recorded_at: z.string(),
  expires_at: z.string(),
  hit: z.string(),
  task_id: z.string().nullable(),
  rule: z.string(),
  command: z.string(),
});

/** One refused call that the operator has allowed. */
export type Approval = z.infer<typeof approval>;

/** What the history needs of an approval. */
const pastApproval = approval.omit({ schema: true, expires_at: true });

/** Every approval that the operator has given, oldest first. */
export function readApprovals(
  workspace: Workspace,
): Generator<EventFile<z.infer<typeof pastApproval>>> {
  return readEvents(workspace, "approval", pastApproval);
}
