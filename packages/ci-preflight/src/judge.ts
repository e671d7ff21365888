import { relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { RunOutcome } from "@anu/processes";
import { maskSecrets } from "@anu/workspace";
import type { Failure, RunnerResult } from "./result.ts";
import type { Invocation, Report } from "./runner.ts";

/** A runner's result, less its name and folder. */
export type Judgement = Omit<RunnerResult, "name" | "directory">;

const MESSAGE_LENGTH = 2000;
const COMMAND_NOT_FOUND = 127;

/** The result of a runner that did not run. */
export function notRun(result: Judgement["result"], reason: string): Judgement {
  return { result, exit_code: null, duration_ms: 0, failures: [], reason };
}

function tidy({ file, message, ...failure }: Failure, root: string, cwd: string): Failure {
  return {
    ...failure,
    ...(file && { file: relative(root, resolve(cwd, file)) }),
    message: maskSecrets(stripVTControlCharacters(message).trim()).slice(0, MESSAGE_LENGTH),
  };
}

/** Decides what a run shows. It passes only if the runner got to its end and checked something. */
export function judgeRun(
  invocation: Invocation,
  outcome: RunOutcome,
  root: string,
  cwd: string,
): Judgement {
  const ran = {
    exit_code: outcome.kind === "exited" ? outcome.exitCode : null,
    duration_ms: outcome.durationMs,
  };
  const warn = (reason: string): Judgement => ({
    result: "WARN",
    ...ran,
    failures: [],
    reason: maskSecrets(reason),
  });
  if (outcome.kind === "not_started") return warn(`${outcome.reason}; install it`);
  if (outcome.kind === "timed_out") {
    return warn(
      `timed out after ${(outcome.durationMs / 1000).toFixed(1)} s; look for a hang, or raise timeout_per_runner and timeout_total`,
    );
  }

  const output = stripVTControlCharacters(outcome.stdout + outcome.stderr);
  if (ran.exit_code === COMMAND_NOT_FOUND) {
    return warn(`a program is missing (${output.trim().split("\n").at(-1)}); install it`);
  }
  const written = outcome.kind === "exited" && invocation.read?.(output, outcome.exitCode);
  const report: Report = written || { failures: [] };
  const { tests, inconclusive } = report;
  const failures = report.failures.map((failure) => tidy(failure, root, cwd));
  if (inconclusive) return { ...warn(inconclusive), failures };
  if (failures.length > 0) return { result: "FAIL", ...ran, failures, tests };
  if (tests === 0 && (ran.exit_code === 0 || report.isEmpty)) {
    if (!invocation.mayBeEmpty)
      return { ...warn("found no tests; check the runner's configuration"), tests };
    return { result: "PASS", ...ran, failures, tests, reason: "no test to run" };
  }
  if (ran.exit_code === 0 && report.isMissing && !invocation.isWrapper) {
    return warn("exited 0 before its end; look for a test that exits the process");
  }
  if (ran.exit_code === 0) return { result: "PASS", ...ran, failures, tests };

  const name = outcome.kind === "killed" ? `killed by ${outcome.signal}` : `exit ${ran.exit_code}`;
  const tail = maskSecrets(output.trim().slice(-10 * MESSAGE_LENGTH)).slice(-MESSAGE_LENGTH);
  return { result: "FAIL", ...ran, failures: [{ name, message: tail }], tests };
}
