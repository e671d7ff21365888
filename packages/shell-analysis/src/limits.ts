/** Past these a command is not read, and the analysis says so. */
export const LIMITS = { bytes: 1024 * 1024, depth: 64 } as const;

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
