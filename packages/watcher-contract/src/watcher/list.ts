import type { Workspace } from "@anu/workspace";
import {
  isRunning,
  readWatcher,
  type UnsentCallback,
  type Watcher,
  type WatchResult,
  watcherNames,
} from "./records.ts";

/** One watcher. A dead one owes somebody a result; a finished one has `result`. */
export interface WatcherStatus {
  name: string;
  pr_number: number;
  status: "watching" | "dead" | "finished";
  pid: number | null;
  head_sha: string | null;
  url: string | null;
  summary: string;
  task_ids: string[];
  /** How many have asked and have no result yet. */
  requests: number;
  expires_at: string | null;
  result: WatchResult | null;
  /** The tasks whose latest result reached no callback. Asking again sends it. */
  unsent_callbacks: UnsentCallback[];
}

const SHOWN_MS = 24 * 3600 * 1000;

function unsentCallbacks({ answers }: Watcher): UnsentCallback[] {
  const latestFor = (task: string): Watcher["answers"][number] | undefined =>
    answers.findLast(({ requests }) => requests.some(({ task_id }) => task_id === task));
  return answers.flatMap((answer) =>
    (answer.unsent ?? []).filter(({ task_id }) => latestFor(task_id) === answer),
  );
}

function statusOf(workspace: Workspace, name: string): WatcherStatus {
  const watcher = readWatcher(workspace, name);
  const { pr_number, process, requests, answers } = watcher;
  const last = requests.length === 0 ? answers.at(-1) : undefined;
  const seen = last?.result ?? watcher.seen;
  const owed = requests.length > 0 || answers.some(({ reported }) => !reported);
  const active = isRunning(watcher) ? "watching" : "dead";
  return {
    name,
    pr_number,
    status: owed ? active : "finished",
    pid: process?.pid ?? null,
    head_sha: seen?.head_sha ?? null,
    url: seen?.url ?? null,
    summary: seen?.summary ?? "Not read yet.",
    task_ids: [...new Set((last?.requests ?? requests).flatMap(({ task_id }) => task_id ?? []))],
    requests: requests.length,
    expires_at:
      requests
        .map(({ expires_at }) => expires_at)
        .sort()
        .at(-1) ?? null,
    result: last?.result ?? null,
    unsent_callbacks: unsentCallbacks(watcher),
  };
}

/** The watchers that run, have died, or finished within a day. It changes nothing. */
export function listWatchers(workspace: Workspace, now = new Date()): WatcherStatus[] {
  return watcherNames(workspace)
    .map((name) => statusOf(workspace, name))
    .filter(({ status, result }) =>
      result ? now.getTime() - Date.parse(result.recorded_at) < SHOWN_MS : status !== "finished",
    );
}
