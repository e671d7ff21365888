import { existsSync } from "node:fs";
import {
  Argument,
  configOf,
  defineCommand,
  jsonOption,
  printResult,
  printWarning,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import {
  readTaskEntries,
  supersedeTask,
  taskFiles,
  taskOfCheckout,
  touchHeartbeat,
} from "@anu/tasks";
import { acknowledgeTask, escalateTask } from "@anu/watchdog-core";
import type { Workspace } from "@anu/workspace";
import { warnOfFailures } from "../../wording/watchdog.ts";

const ownTaskArgument = new Argument(
  "[task-id]",
  "default: $ANU_TASK_ID, else the task running in this work tree",
);

function ownTask(workspace: Workspace, named: string | undefined): string {
  const id =
    named ??
    (process.env.ANU_TASK_ID ||
      taskOfCheckout(workspace, readTaskEntries(workspace), process.cwd()));
  if (id !== undefined) return id;
  throw new Error("no single task runs in this work tree; name the task, as in task-2389");
}

/** Another tool may register the task later, so an id that nothing knows is only warned of. */
function confirm(
  options: { json?: boolean },
  workspace: Workspace,
  task_id: string,
  text: string,
  details: object = {},
): void {
  if (!existsSync(taskFiles(workspace, task_id).task) && !readTaskEntries(workspace).has(task_id)) {
    printWarning(`no task ${task_id} is on record; check the id with \`anu status\``);
  }
  printResult(options, { task_id, ...details }, () => `${task_id} ${text}`);
}

/** `anu task ack`. */
export const ack = defineCommand(
  "ack",
  "Say that you have seen a task, so that it raises nothing more",
  "anu task ack task-2389",
)
  .argument("<task-id>", "the task that you have seen")
  .option("--reason <text>", "a note for the record")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action((id, options) => {
    const workspace = workspaceOf(options);
    acknowledgeTask(workspace, configOf(options), id, options.reason);
    confirm(options, workspace, id, "is acknowledged.", { marker: "escalate.acked" });
  });

/** `anu task escalate`. */
export const escalate = defineCommand(
  "escalate",
  "Hand a task back to the operator, and tell every channel why",
  'anu task escalate task-2389 --reason "The staging database refuses my login."',
)
  .addArgument(ownTaskArgument)
  .requiredOption("--reason <text>", "what the operator must decide or mend")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (named, options) => {
    const workspace = workspaceOf(options);
    const id = ownTask(workspace, named);
    const deliveries = await escalateTask(workspace, configOf(options), id, options.reason);
    warnOfFailures(deliveries);
    confirm(options, workspace, id, "is escalated.", { marker: "escalate", deliveries });
  });

/** `anu task supersede`. */
export const supersede = defineCommand(
  "supersede",
  "Say that another task takes this one over",
  "anu task supersede task-2389 --by task-2401",
)
  .argument("<task-id>", "the task that is given up")
  .argument("[new-task-id]", "the same as --by")
  .option("--by <new-task-id>", "the task that takes over")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action((id, second, { by = second, ...options }) => {
    if (by === undefined) throw new Error("name the task that takes over, as in --by task-2401");
    const workspace = workspaceOf(options);
    supersedeTask(workspace, id, by);
    confirm(options, workspace, id, `is superseded by ${by}.`, {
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
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action((named, options) => {
    const workspace = workspaceOf(options);
    const [id, now] = [ownTask(workspace, named), new Date()];
    touchHeartbeat(workspace, id, now);
    confirm(options, workspace, id, "has a fresh heartbeat.", { heartbeat_at: now.toISOString() });
  });
