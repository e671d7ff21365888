import type { Folder } from "./detection/folders.ts";
import type { Failure } from "./result.ts";
import type { Selection } from "./selection.ts";

/** What a runner's own report says. A failure's file is absolute, or from the runner's folder. */
export interface Report {
  failures: Failure[];
  tests?: number;
  /** The exit code means only that there was no test. */
  isEmpty?: boolean;
  /** The runner ended without writing its report. */
  isMissing?: boolean;
  /** Why the run says nothing about the code, whatever its exit code. */
  inconclusive?: string;
}

/** A program to run, and how to read what it leaves. */
export interface Invocation {
  kind: "run";
  program: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** Whether finding no test is fine. */
  mayBeEmpty?: boolean;
  /** It is a script in the tool's place, which may write no report and so is taken at its exit code. */
  isWrapper?: boolean;
  read?(output: string, exitCode: number): Report;
}

/** What to do for a job. */
export type Plan = Invocation | { kind: "unavailable"; reason: string } | { kind: "unaffected" };

/** What a job gets when its turn comes. */
export interface Turn {
  /** An empty folder for reports and caches, so that the work tree stays as it is. */
  scratch: string;
  /** The change, when only the affected tests are wanted. */
  selection: Selection | undefined;
}

/** One runner in one folder, which is given from the project root. */
export interface Job {
  name: string;
  directory: string;
  plan(turn: Turn): Plan | Promise<Plan>;
}

/** A kind of tool. It finds its own work among a project's folders, which come outermost first. */
export type Runner = (folders: Folder[]) => Job[];
