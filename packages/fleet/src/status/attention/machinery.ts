import { readOutbox } from "@anu/notify";
import { recentHookCrashes } from "@anu/pretooluse-rules";
import { duration } from "@anu/watchdog-core";
import type { Concern } from "./concern.ts";

/** A dead watcher owes somebody a result. */
export const watcher: Concern = ({ watchers }) =>
  watchers
    .filter(({ status }) => status === "dead")
    .map(({ pr_number, task_ids, url }) => ({
      task_id: task_ids[0] ?? null,
      since: null,
      summary: `The watcher of pull request #${pr_number} died before it reported`,
      next: `anu watch ${url ?? pr_number}`,
    }));

/** A CI result that reached no callback leaves the orchestrator waiting. */
export const callback: Concern = ({ watchers }) =>
  watchers.flatMap(({ pr_number, url, result, unsent_callbacks }) =>
    unsent_callbacks.map(({ task_id, error }) => ({
      task_id,
      since: result?.recorded_at ?? null,
      summary: `The result of pull request #${pr_number} reached no callback: ${error}`,
      next: `anu watch ${url ?? pr_number} --task-id ${task_id}`,
    })),
  );

/** Messages that a channel has not taken yet. */
export const undelivered: Concern = ({ workspace, config }) =>
  config.notify.flatMap(({ kind, name = kind }) => {
    const { waiting } = readOutbox(workspace, name);
    const [oldest] = waiting;
    if (!oldest) return [];
    return {
      task_id: null,
      since: oldest.recorded_at,
      summary: `Not delivered to ${name}: ${oldest.title}${waiting.length > 1 ? `, and ${waiting.length - 1} more` : ""}`,
      next: "anu doctor --notify, then: anu watchdog",
    };
  });

/** A crash lets its call run unjudged. Those of the last day make one need. */
export const crash: Concern = ({ workspace, now }) => {
  const recent = recentHookCrashes(workspace, now);
  const last = recent.at(-1);
  if (!last) return [];
  const times = recent.length === 1 ? "once" : `${recent.length} times`;
  const summary = `The hook crashed ${times} in the last day, and let the call run: ${last.record.error.split("\n")[0]}`;
  return [{ task_id: null, since: last.record.recorded_at, summary, next: `read ${last.file}` }];
};

/** It matters once a task has run for long enough to stall unseen. */
export const watchdog: Concern = ({ config, tasks, lastPassAt, now }) => {
  const isOld = (time: string | null): boolean =>
    time === null || now - Date.parse(time) > config.watchdog.stale_after * 1000;
  if (!isOld(lastPassAt) || !tasks.some((task) => task.verdict && isOld(task.started_at)))
    return [];
  const when = lastPassAt
    ? `last ran ${duration(now - Date.parse(lastPassAt))} ago`
    : "has never run";
  const summary = `Tasks are running, and the watchdog ${when}`;
  return [{ task_id: null, since: lastPassAt, summary, next: "anu watchdog --every 60" }];
};
