import { defineCommand } from "@anu/cli-kit";
import { ack, escalate, heartbeat, supersede } from "./task/marks.ts";
import { verify } from "./task/verify.ts";

/** `anu task`. */
export const command = defineCommand("task", "Mark or check one task", "anu task ack task-2389")
  .helpCommand(false)
  .addCommand(verify)
  .addCommand(ack)
  .addCommand(escalate)
  .addCommand(supersede)
  .addCommand(heartbeat);
