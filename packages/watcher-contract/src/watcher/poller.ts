import type { Config } from "@anu/gate-config";
import type { Check } from "../classify/checks.ts";
import { classifyPullRequest, SETTLING_MS } from "../classify/classify.ts";
import type { PullRequest } from "../classify/pull-request.ts";
import { justPushed } from "../github/clone.ts";
import { fetchLogTail } from "../github/log-tail.ts";
import { readPullRequest } from "../github/read.ts";
import type { Target } from "../github/target.ts";
import { Pace } from "./pace.ts";
import type { WatchResult } from "./records.ts";

/** What one read showed. Without `head_sha`, it showed nothing about the checks. */
export interface PollResult
  extends Pick<WatchResult, "summary" | "head_sha" | "url" | "failed_checks"> {
  state: WatchResult["state"] | "PENDING";
  /** When the read began. It answers nobody who asked later, since they may have just pushed. */
  began: Date;
  /** The end of a rate limit. */
  notBefore?: Date;
}

const MOST_LOGS = 3;

/** GitHub now and then refuses a good token once, so a watcher that has worked tries this often. */
const MOST_REFUSALS = 3;

/** Reads one pull request again and again, and knows when the next read is due. */
export class Poller {
  readonly #target: Target;
  readonly #settings: Config["watch"];
  readonly #pace: Pace;
  #dueAt: number;
  #earliestAt: number;
  #head: { sha: string; since: number; checksSince?: number } | undefined;
  #refusals = 0;

  /** `notBefore` is the end of a rate limit that an earlier watcher met. */
  constructor(target: Target, settings: Config["watch"], notBefore?: string) {
    this.#target = target;
    this.#settings = settings;
    this.#pace = new Pace(settings);
    this.#dueAt = this.#earliestAt = notBefore ? Date.parse(notBefore) : 0;
  }

  /** Whether to read now. When someone's time is up, a long pause is cut short for a last look. */
  isDue(isTimeUp: boolean): boolean {
    return Date.now() >= (isTimeUp ? this.#earliestAt : this.#dueAt);
  }

  /** Reads the pull request once. */
  async poll(): Promise<PollResult> {
    const began = new Date();
    const blank = { began, head_sha: null, url: null, failed_checks: [] };
    const reading = await readPullRequest(this.#target);
    this.#refusals = reading.kind === "refused" ? this.#refusals + 1 : 0;
    if (reading.kind === "rate_limited") {
      const end = Date.now() + this.#pace.afterRateLimit(reading.retryAfterSeconds) * 1000;
      this.#dueAt = this.#earliestAt = end;
      return { ...blank, state: "PENDING", summary: reading.reason, notBefore: new Date(end) };
    }
    const givesUp = this.#refusals >= (this.#head ? MOST_REFUSALS : 1);
    const seen: Pick<PollResult, "state" | "summary"> =
      reading.kind === "read"
        ? await this.#judge(reading.pull, began)
        : { state: givesUp ? "ERROR" : "PENDING", summary: reading.reason };
    // Whoever is left after a result asked during the read, and should not wait long for theirs.
    if (seen.state !== "PENDING") this.#pace.restart();
    this.#dueAt = Date.now() + this.#pace.next() * 1000;
    this.#earliestAt = Date.now() + this.#settings.first_interval * 1000;
    return { ...blank, ...seen };
  }

  async #judge(pull: PullRequest, now: Date): Promise<Omit<PollResult, "began">> {
    const { url, headRefOid: sha, headRefName: branch } = pull;
    const pushed = branch && (await justPushed(this.#target.directory, branch, now));
    if (pushed && pushed !== sha && pull.state === "OPEN") {
      const summary = `GitHub does not show the push of ${pushed.slice(0, 7)} yet.`;
      return { state: "PENDING", summary, url, head_sha: null, failed_checks: [] };
    }
    if (this.#head?.sha !== sha) {
      this.#head = { sha, since: now.getTime() };
      this.#pace.restart();
    }
    if (pull.statusCheckRollup.length > 0) this.#head.checksSince ??= now.getTime();
    const { since, checksSince } = this.#head;
    const checksDueAt = checksSince
      ? checksSince + SETTLING_MS
      : since + this.#settings.no_checks_after * 1000;
    const checksOverdue = now.getTime() >= checksDueAt;
    const { state, summary, failed } = classifyPullRequest(pull, { now, checksOverdue });
    return { state, summary, url, head_sha: sha, failed_checks: await this.#withLogs(failed, url) };
  }

  #withLogs(failed: Check[], url: string): Promise<WatchResult["failed_checks"]> {
    const { directory } = this.#target;
    return Promise.all(
      failed.map(async ({ name, link }, index) => ({
        name,
        link,
        log_tail: link && index < MOST_LOGS ? await fetchLogTail(link, url, directory) : null,
      })),
    );
  }
}
