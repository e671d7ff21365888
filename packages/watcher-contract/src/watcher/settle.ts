import type { Watcher, WatchRequest, WatchResult } from "@anu/workspace";
import type { Sighting } from "./lookout.ts";

type Ending = Pick<WatchResult, "state" | "summary"> & Partial<WatchResult>;

/** How long an asker stays for a new watcher's first read. */
export const FIRST_SIGHT_MS = 5000;

const ANSWERS_KEPT_MS = 24 * 3600 * 1000;
const REPEAT_WINDOW_MS = 5 * 60 * 1000;

const gist = ({ state, head_sha, failed_checks }: WatchResult): string =>
  JSON.stringify([state, head_sha, failed_checks.map(({ link }) => link)]);

/** Moves the chosen requests to one answer. A request leaves the list once, so it gets one result. */
export function answer(
  watcher: Watcher,
  chosen: (request: WatchRequest) => boolean,
  ending: Ending,
  now: Date,
): Watcher {
  const requests = watcher.requests.filter(chosen);
  const [first] = requests;
  if (!first) return watcher;
  const { state, summary, ...details } = ending;
  const result: WatchResult = {
    state,
    summary,
    pr_number: watcher.pr_number,
    url: watcher.seen?.url ?? null,
    head_sha: first.head_sha,
    failed_checks: [],
    ...details,
    recorded_at: now.toISOString(),
  };
  const ageOf = ({ recorded_at }: WatchResult): number => now.getTime() - Date.parse(recorded_at);
  const last = watcher.answers.at(-1)?.result;
  const repeated =
    last !== undefined && ageOf(last) < REPEAT_WINDOW_MS && gist(last) === gist(result);
  // A cancellation, or a mistake that its maker is still there to see, is no news for anyone else.
  const isPrompt = now.getTime() - Date.parse(first.asked_at) < FIRST_SIGHT_MS;
  const reported = state === "CANCELLED" || (state === "ERROR" && isPrompt);
  return {
    ...watcher,
    requests: watcher.requests.filter((request) => !chosen(request)),
    answers: [
      ...watcher.answers.filter((old) => !old.reported || ageOf(old.result) < ANSWERS_KEPT_MS),
      { id: first.id, result, requests, repeated, reported },
    ],
  };
}

/** Takes in what a read showed, and answers the requests that it settles. */
export function settle(watcher: Watcher, sighting: Sighting, now: Date): Watcher {
  const { state, summary, head_sha, url, failed_checks, began, notBefore } = sighting;
  const askedInTime = ({ asked_at }: WatchRequest): boolean => new Date(asked_at) <= began;
  let next: Watcher = {
    ...watcher,
    seen: {
      summary,
      head_sha: head_sha ?? watcher.seen?.head_sha ?? null,
      url: url || (watcher.seen?.url ?? null),
    },
    not_before: notBefore?.toISOString(),
    requests: watcher.requests.map((request) =>
      askedInTime(request) ? { ...request, head_sha: request.head_sha ?? head_sha } : request,
    ),
  };
  if (head_sha && state !== "MERGED" && state !== "CLOSED") {
    const moved = `The pull request has moved on to ${head_sha.slice(0, 7)}.`;
    const isOutdated = (request: WatchRequest): boolean =>
      askedInTime(request) && request.head_sha !== head_sha;
    next = answer(next, isOutdated, { state: "HEAD_CHANGED", summary: moved }, now);
  }
  if (state === "PENDING") return next;
  const chosen = state === "ERROR" ? (): boolean => true : askedInTime;
  return answer(next, chosen, { state, summary, head_sha, failed_checks }, now);
}

/** Whether a request's own ttl has run out. */
export const isExpired = (request: WatchRequest, now: Date): boolean =>
  new Date(request.expires_at) <= now;

/** Answers the requests whose time is up. */
export function expire(watcher: Watcher, now: Date): Watcher {
  const summary = `The time ran out. ${watcher.seen?.summary ?? "GitHub was never reached."}`;
  const chosen = (request: WatchRequest): boolean => isExpired(request, now);
  return answer(watcher, chosen, { state: "LOOP_BOUNDARY", summary }, now);
}
