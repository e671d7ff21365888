/** WARN means that a runner could not tell. */
export type Verdict = "PASS" | "WARN" | "FAIL";

/** One failing test or type error. */
export interface Failure {
  name: string;
  /** From the project root. */
  file?: string;
  line?: number;
  message: string;
}

/** What one runner found in one folder. */
export interface RunnerResult {
  name: string;
  directory: string;
  result: Verdict;
  exit_code: number | null;
  duration_ms: number;
  failures: Failure[];
  /** How many tests ran, where the runner says. */
  tests?: number;
  /** Why it could not tell, or had nothing to run. */
  reason?: string;
}

/** What all runners found. */
export interface Preflight {
  overall: Verdict;
  runners: RunnerResult[];
  /** Why there is no runner. */
  reason?: string;
}
