import { defineCommand } from "@anu/cli-kit";
import { logs, retry, stop } from "./task/agent.ts";
import { land } from "./task/land.ts";
import { ack, escalate, heartbeat, supersede } from "./task/marks.ts";
import { verify } from "./task/verify.ts";

/** `anu task`. */
export const command = defineCommand(
  "task",
  "Check, land, retry or mark a task",
  "anu task ack task-2389",
)
  .helpCommand(false)
  .addCommand(verify)
  .addCommand(land)
  .addCommand(retry)
  .addCommand(stop)
  .addCommand(logs)
  .addCommand(ack)
  .addCommand(escalate)
  .addCommand(supersede)
  .addCommand(heartbeat);
