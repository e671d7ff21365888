import { existsSync } from "node:fs";
import {
  Argument,
  configOf,
  defineCommand,
  jsonOption,
  printNote,
  printResult,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { acknowledgeTask, escalateTask, supersedeTask } from "@anu/watchdog-core";
import {
  readRegistry,
  taskFiles,
  taskOfCheckout,
  touchHeartbeat,
  type Workspace,
} from "@anu/workspace";
import { warnOfFailures } from "../watchdog-text.ts";

const ownTaskArgument = new Argument(
  "[task-id]",
  "default: $ANU_TASK_ID, else the task running in this work tree",
);

function ownTask(workspace: Workspace, named: string | undefined): string {
  const id =
    named ?? (process.env.ANU_TASK_ID || taskOfCheckout(readRegistry(workspace), process.cwd()));
  if (id !== undefined) return id;
  throw new Error("no single task runs in this work tree; name the task, as in task-2389");
}

/** Another tool may register the task later, so an id that nothing knows is only warned of. */
function confirm(
  flags: { json?: boolean },
  workspace: Workspace,
  task_id: string,
  text: string,
  details: object = {},
): void {
  if (!existsSync(taskFiles(workspace, task_id).task) && !readRegistry(workspace).has(task_id)) {
    printNote(`warning: no task ${task_id} is on record; check the id with \`anu status\``);
  }
  printResult(flags, { task_id, ...details }, () => `${task_id} ${text}`);
}

/** `anu task ack`. */
export const ack = defineCommand(
  "ack",
  "Say that you have seen a task, so that it raises nothing more",
  "anu task ack task-2389",
)
  .argument("<task-id>")
  .option("--reason <text>", "a note for the record")
  .addOption(jsonOption)
  .addOption(workspaceOption)
  .action((id, flags) => {
    const workspace = workspaceOf(flags);
    acknowledgeTask(workspace, configOf(flags), id, flags.reason);
    confirm(flags, workspace, id, "is acknowledged.", { marker: "escalate.acked" });
  });

/** `anu task escalate`. */
export const escalate = defineCommand(
  "escalate",
  "Hand a task back to the operator, and tell every channel why",
  'anu task escalate task-2389 --reason "The staging database refuses my login."',
)
  .addArgument(ownTaskArgument)
  .requiredOption("--reason <text>", "what the operator must decide or mend")
  .addOption(jsonOption)
  .addOption(workspaceOption)
  .action(async (named, flags) => {
    const workspace = workspaceOf(flags);
    const id = ownTask(workspace, named);
    const deliveries = await escalateTask(workspace, configOf(flags), id, flags.reason);
    warnOfFailures(deliveries);
    confirm(flags, workspace, id, "is escalated.", { marker: "escalate", deliveries });
  });

/** `anu task supersede`. */
export const supersede = defineCommand(
  "supersede",
  "Say that another task takes this one over",
  "anu task supersede task-2389 --by task-2401",
)
  .argument("<task-id>")
  .argument("[new-task-id]", "the same as --by")
  .option("--by <new-task-id>", "the task that takes over")
  .addOption(jsonOption)
  .addOption(workspaceOption)
  .action((id, second, { by = second, ...flags }) => {
    if (by === undefined) throw new Error("name the task that takes over, as in --by task-2401");
    const workspace = workspaceOf(flags);
    supersedeTask(workspace, id, by);
    confirm(flags, workspace, id, `is superseded by ${by}.`, {
      marker: "superseded_by",
      superseded_by: by,
    });
  });

/** `anu task heartbeat`. */
export const heartbeat = defineCommand(
  "heartbeat",
  "Show that a task's agent is alive, where no hook does",
  "anu task heartbeat task-2389",
)
  .addArgument(ownTaskArgument)
  .addOption(jsonOption)
  .addOption(workspaceOption)
  .action((named, flags) => {
    const workspace = workspaceOf(flags);
    const [id, now] = [ownTask(workspace, named), new Date()];
    touchHeartbeat(workspace, id, now);
    confirm(flags, workspace, id, "has a fresh heartbeat.", { heartbeat_at: now.toISOString() });
  });
