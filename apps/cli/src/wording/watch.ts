import { oneLine, table } from "@anu/cli-kit";
import type { WatcherStatus, WatchResult } from "@anu/watcher-contract";

/** A result's first line. */
export function headline({ state, pr_number, head_sha }: WatchResult): string {
  return `${state}: pull request #${pr_number}${head_sha ? ` at ${head_sha.slice(0, 7)}` : ""}`;
}

/** What follows the headline: the reason, the link, and each failed check with its log. */
export function details({ summary, url, failed_checks }: WatchResult): string {
  const failures = failed_checks.flatMap(({ name, link, log_tail }) => [
    "",
    oneLine(`${name} ${link ?? ""}`, 500),
    ...(log_tail ? log_tail.split("\n").map((line) => `  | ${line}`) : []),
  ]);
  return [oneLine(summary, 600), ...(url ? [oneLine(url)] : []), ...failures].join("\n");
}

/** The watchers as a table, with what to do about a dead one or a callback that was not sent. */
export function describeWatchers(watchers: WatcherStatus[]): string {
  if (watchers.length === 0) return "No pull request is being watched.";
  const rows = watchers.map(({ name, pr_number, status, result, task_ids, summary }) => [
    name,
    `#${pr_number}`,
    result?.state ?? status,
    task_ids.join(" "),
    status === "dead" ? `\`anu watch ${pr_number}\` starts it again.` : oneLine(summary, 80),
  ]);
  const unsent = watchers.flatMap(({ pr_number, unsent_callbacks }) =>
    unsent_callbacks.map(
      ({ task_id, error }) =>
        `${task_id} was not called back: ${oneLine(error, 400)}\nThen run: anu watch ${pr_number} --task-id ${task_id}`,
    ),
  );
  return [table(["Watcher", "PR", "State", "Tasks", "Latest"], rows), ...unsent].join("\n");
}
