import type { Failure, Preflight, RunnerResult } from "@anu/ci-preflight";
import { andMore, colour, oneLine, painted } from "@anu/cli-kit";

const TAG = "[CI-PREFLIGHT]";
const MOST_FAILURES = 20;
const MOST_UNAFFECTED = 3;

function describeFailure({ name, file, line, message }: Failure): string[] {
  const place = file ? `${oneLine(file)}${line ? `:${line}` : ""}  ` : "";
  const lines = message
    .split("\n")
    .map((each) => oneLine(each))
    .filter(Boolean);
  // A failure without a file holds the end of the runner's output, whose last lines say most.
  const shown = file ? lines.slice(0, 4) : lines.slice(-20);
  return [`  ${place}${colour.bold(oneLine(name))}`, ...shown.map((each) => `    ${each}`)];
}

function describePart({ files, of_files }: NonNullable<RunnerResult["partial"]>): string {
  if (of_files !== undefined && of_files >= files)
    return `  ran ${files} of ${of_files} test files`;
  return `  ran only the affected test files (${files})`;
}

function isUnaffected({ result, exit_code }: RunnerResult): boolean {
  return result === "PASS" && exit_code === null;
}

function describeRunner({
  name,
  directory,
  result,
  exit_code,
  duration_ms,
  failures,
  partial,
  reason,
}: RunnerResult): string[] {
  const time = `${(duration_ms / 1000).toFixed(1)}s`;
  const where = directory === "." ? "" : ` directory=${oneLine(directory)}`;
  return [
    `${TAG} runner=${oneLine(name)} exit=${exit_code ?? "none"} time=${time}${where}`,
    ...(reason ? [`  ${painted(result)}: ${oneLine(reason, 400)}`] : []),
    ...(partial ? [describePart(partial)] : []),
    ...failures.slice(0, MOST_FAILURES).flatMap(describeFailure),
    ...andMore(failures.length, MOST_FAILURES, "  "),
  ];
}

/** A line for each runner with its failures below it, then the overall result. */
export function describePreflight({ overall, runners, reason }: Preflight): string {
  const unaffected = runners.filter(isUnaffected).length;
  // In a monorepo they would bury the few that ran.
  const areCounted = unaffected > MOST_UNAFFECTED;
  const listed = areCounted ? runners.filter((runner) => !isUnaffected(runner)) : runners;
  return [
    ...listed.flatMap(describeRunner),
    ...(areCounted
      ? [`${TAG} ${unaffected} checks did not run, as the change does not reach them`]
      : []),
    ...(reason ? [`${TAG} ${reason}`] : []),
    `${TAG} overall=${painted(overall)}`,
  ].join("\n");
}

/** The spinner's text. */
export function describeProgress(finished: number, total: number): string {
  return `Running the checks: ${finished} of ${total} done`;
}
