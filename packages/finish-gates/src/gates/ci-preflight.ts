import type { RunnerResult } from "@anu/ci-preflight";
import { counted, type Gate } from "../gate.ts";
import type { Report } from "../reports/read.ts";

function nameOf({ name, directory }: RunnerResult): string {
  return directory === "." ? name : `${name} in ${directory}`;
}

function linesOf(runner: RunnerResult): string[] {
  const failures = runner.failures.map(({ name, file, line, message }) =>
    [[file, line].filter(Boolean).join(":"), name, message.split("\n")[0]]
      .filter(Boolean)
      .join(" "),
  );
  const lines = failures.length > 0 ? failures : [runner.reason ?? `exited ${runner.exit_code}`];
  return lines.map((line) => `${nameOf(runner)}: ${line}`);
}

/** A claim that names no runner is about tests, so only a failing test runner goes against it. */
function contradictionOf(report: Report | undefined, failed: RunnerResult[]): string | undefined {
  for (const { suite, passed, failed: admitted } of report?.testRuns ?? []) {
    const runner = failed.find(({ name, kind }) =>
      suite.runner ? name === suite.runner : kind === "test",
    );
    if (runner && passed > 0 && admitted === 0) {
      return `The report claims ${passed} passed, but ${nameOf(runner)} failed in the preflight.`;
    }
  }
  return undefined;
}

/** The project's own type checks and tests must pass. */
export const ciPreflight: Gate = {
  name: "ci_preflight",
  timesItself: true,
  runsCommands: true,
  async check({ project, settings, change, report }) {
    const { timeout, timeout_total, affected_only } = settings.ci_preflight;
    const { runPreflight } = await import("@anu/ci-preflight");
    const { overall, runners, reason } = await runPreflight(
      project,
      { ...settings.ci_preflight, timeout_total: Math.min(timeout, timeout_total) },
      { change: affected_only ? await change : undefined },
    );
    if (overall === "PASS") {
      return { outcome: "PASS", summary: `Passed: ${runners.map(nameOf).join(", ")}.` };
    }
    const details = runners
      .filter(({ result }) => result === "FAIL" || result === "WARN")
      .flatMap(linesOf);
    if (overall === "WARN") {
      return { outcome: "WARN", summary: reason ?? "Not every runner gave a result.", details };
    }
    const failed = runners.filter(({ result }) => result === "FAIL");
    return {
      outcome: "FAIL",
      summary: `${failed.length} of ${counted(runners.length, "runner")} failed: ${failed.map(nameOf).join(", ")}.`,
      details,
      fix: "Fix the failures; `anu preflight` runs the same checks.",
      contradiction: contradictionOf(report, failed),
    };
  },
};
