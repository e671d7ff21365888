import type { Config } from "@anu/gate-config";

/** The pauses between reads, in seconds: short after a push, and longer as the wait goes on. */
export class Pace {
  readonly #settings: Config["watch"];
  #reads = 0;
  #rateLimits = 0;

  constructor(settings: Config["watch"]) {
    this.#settings = settings;
  }

  /** Goes back to the shortest pause. */
  restart(): void {
    this.#reads = 0;
  }

  /** The pause after an ordinary read. */
  next(): number {
    const { first_interval, longest_interval } = this.#settings;
    this.#rateLimits = 0;
    return Math.min(first_interval * 1.5 ** this.#reads++, longest_interval);
  }

  /** As long as GitHub asks; where it names no end, twice as long each time, as its docs advise. */
  afterRateLimit(retryAfterSeconds = 0): number {
    if (retryAfterSeconds > 0) return retryAfterSeconds;
    return this.#settings.rate_limit_pause * 2 ** this.#rateLimits++;
  }
}
