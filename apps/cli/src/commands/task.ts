import { defineCommand } from "@anu/cli-kit";
import { ack, escalate, heartbeat, supersede } from "./task/marks.ts";

/** `anu task`. */
export const command = defineCommand(
  "task",
  "Mark or check one task",
  "anu task ack task-2389",
).helpCommand(false);

for (const subcommand of [ack, escalate, supersede, heartbeat]) command.addCommand(subcommand);
