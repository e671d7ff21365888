import { runInNewContext } from "node:vm";

/** Past these a command is not read, and the analysis says so. */
export const LIMITS = { bytes: 1024 * 1024, depth: 64, seconds: 5 } as const;

/** Thrown when a command has used up its budget. */
export class TooComplex extends Error {}

/** Counts work, so that functions and variables that multiply cannot make reading take for ever. */
export class Budget {
  #left: number;

  constructor(steps: number) {
    this.#left = steps;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new TooComplex("it expands to more than can be checked");
  }
}

/**
 * Gives up on a long text after the time limit. The parser is out of the budget's sight, and reads
 * an unclosed `$(` again at each of its 256 levels. A short text is spared the cost of the timer.
 */
export function withinTimeLimit(text: string, work: () => void): void {
  try {
    if (text.length < 16_000) work();
    else runInNewContext("work()", { work }, { timeout: LIMITS.seconds * 1000 });
  } catch (error) {
    if (!String(error).includes("timed out")) throw error;
    throw new TooComplex(`reading it takes more than ${LIMITS.seconds} seconds`);
  }
}
