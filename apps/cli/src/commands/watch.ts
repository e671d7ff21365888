import {
  configOf,
  counted,
  defineCommand,
  jsonOption,
  Option,
  oneLine,
  positiveNumber,
  printResult,
  withProgress,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import type { Config } from "@anu/gate-config";
import { type ProcessIdentity, startDetached } from "@anu/processes";
import {
  cancelWatcher,
  listWatchers,
  requestWatch,
  runWatcher,
  targetOf,
  watcherNames,
} from "@anu/watcher-contract";
import type { Workspace } from "@anu/workspace";
import { describeWatchers, details, headline } from "../wording/watch.ts";

/** The watcher serves everyone who asks, so it carries neither the first one's task nor name. */
function startWatcher({ directory }: Workspace, name: string): Promise<ProcessIdentity> {
  const env = { ANU_TASK_ID: undefined, ANU_OWNER: undefined };
  return startDetached(["watch", name, "--serve", "--workspace", directory], {
    cwd: directory,
    env,
  });
}

function serve(workspace: Workspace, config: Config, name: string): Promise<void> {
  return runWatcher(workspace, name, config, {
    async callBack(taskId, result) {
      const { sendWatchResult } = await import("@anu/callback-authority");
      await sendWatchResult({ workspace, config, env: process.env }, taskId, result);
    },
    async announce(result, taskIds, id) {
      const { sendMessage } = await import("@anu/notify");
      await sendMessage(workspace, config.notify, {
        id,
        kind: "watcher",
        task_id: taskIds[0],
        title: headline(result),
        body: details(result),
        data: { ...result, task_ids: taskIds },
      });
    },
  });
}

/** `anu watch`. */
export const command = defineCommand(
  "watch",
  "Wait for a pull request's checks without polling",
  "anu watch 7 --wait",
  "anu watch 7 --task-id task-42 --ttl 1800",
  "anu watch --list",
)
  .argument("[pr]", "the pull request's number or URL")
  .option("--wait", "print the one result when it comes; exit 0 only for MERGE_READY")
  .option("--task-id <id>", "also report by this task's callback (default: $ANU_TASK_ID)")
  .option("--ttl <seconds>", "give up after this long (default: watch.ttl)", positiveNumber)
  .option("-R, --repo <owner/name>", "the repository (default: the one that gh finds here)")
  .addOption(new Option("--list", "show the watchers").conflicts(["wait", "cancel"]))
  .addOption(
    new Option("--cancel", "stop a watcher, given its pull request or its name").conflicts("wait"),
  )
  .addOption(new Option("--serve").hideHelp())
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (pr, options) => {
    const workspace = workspaceOf(options);
    if (options.list) {
      const watchers = listWatchers(workspace);
      return printResult(options, { watchers }, () => describeWatchers(watchers));
    }
    if (!pr) throw new Error("name the pull request, as in `anu watch 7 --wait`");
    const cwd = process.cwd();
    if (options.cancel) {
      const name = watcherNames(workspace).includes(pr)
        ? pr
        : (await targetOf(pr, cwd, options.repo)).name;
      const cancelled = await cancelWatcher(workspace, name);
      return printResult(
        options,
        { name, cancelled },
        () => `Cancelled ${counted(cancelled, "request")} to ${name}.`,
      );
    }
    const config = configOf(options);
    if (options.serve) return serve(workspace, config, pr);

    const watch = await requestWatch(workspace, {
      target: await targetOf(pr, cwd, options.repo),
      cwd,
      taskId: options.taskId ?? (process.env.ANU_TASK_ID || undefined),
      ttl: options.ttl ?? config.watch.ttl,
      waits: options.wait === true,
      start: (name) => startWatcher(workspace, name),
    });
    if (options.wait) {
      const result = await withProgress(`Waiting for pull request ${pr}`, watch.result);
      const blocks = result.state !== "MERGE_READY";
      return printResult(options, result, () => `${headline(result)}\n${details(result)}`, blocks);
    }
    printResult(options, await watch.receipt(), ({ name, pr_number, shared, summary }) =>
      [
        `${shared ? "Joined" : "Started"} ${name} for pull request #${pr_number}. ${oneLine(summary)}`,
        "It reports once. To wait for the result, run the same command with --wait.",
      ].join("\n"),
    );
  });
