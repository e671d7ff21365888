import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { withScratchFolder } from "@anu/files";
import type { GatesConfig } from "@anu/gate-config";
import type { Change, Project } from "@anu/git-changes";
import { runLimited } from "@anu/processes";
import pLimit from "p-limit";
import { findFolders } from "./detection/folders.ts";
import { CHECK_ENVIRONMENT } from "./environment.ts";
import { type Judgement, judgeRun, notRun } from "./judge.ts";
import type { Preflight, RunnerResult } from "./result.ts";
import type { Job, Turn } from "./runner.ts";
import { withConfigured } from "./runners/configured.ts";
import { RUNNERS } from "./runners/list.ts";
import { selectionOf } from "./selection.ts";

const WORST_FIRST = ["FAIL", "WARN"] as const;

/** The part of `gates.ci_preflight` that a run needs. */
export type PreflightSettings = Pick<
  GatesConfig["ci_preflight"],
  "runners" | "timeout_per_runner" | "timeout_total"
>;

/** How a preflight may differ from a full, silent one. */
export interface PreflightOptions {
  /** Runs only the tests that this change affects. */
  change?: Change;
  onProgress?(finished: number, total: number): void;
}

/** Finds a project's runners, and puts the configured ones in. */
export async function findJobs(
  project: Project,
  { runners }: Pick<PreflightSettings, "runners">,
): Promise<Job[]> {
  const folders = await findFolders(project);
  return withConfigured(
    RUNNERS.flatMap((runner) => runner(folders)),
    runners,
    project.root,
  );
}

async function runJob(
  job: Job,
  turn: Turn,
  root: string,
  secondsLeft: () => number,
): Promise<Judgement> {
  const plan = await job.plan(turn);
  if (plan.kind === "unavailable") return notRun("WARN", plan.reason);
  if (plan.kind === "unaffected") return notRun("PASS", "no test imports the change");
  const timeoutSeconds = secondsLeft();
  if (timeoutSeconds <= 0) return notRun("WARN", "timed out before its turn; raise timeout_total");
  const cwd = join(root, job.directory);
  const env = { ...CHECK_ENVIRONMENT, ...plan.env };
  const outcome = await runLimited(plan.program, plan.args, { cwd, env, timeoutSeconds });
  return judgeRun(plan, outcome, root, cwd);
}

/** Runs every runner of a project, side by side, and reports all that failed. */
export async function runPreflight(
  project: Project,
  settings: PreflightSettings,
  { change, onProgress }: PreflightOptions = {},
): Promise<Preflight> {
  const deadline = performance.now() + settings.timeout_total * 1000;
  const secondsLeft = (): number =>
    Math.min(settings.timeout_per_runner, (deadline - performance.now()) / 1000);
  // Runners report real paths.
  const root = realpathSync(project.root);
  const jobs = await findJobs({ ...project, root }, settings);
  if (jobs.length === 0) {
    const reason =
      "found no tsc, vitest, jest or pytest; name the project's checks in gates.ci_preflight.runners";
    return { overall: "WARN", runners: [], reason };
  }

  // A change that may be incomplete selects nothing: everything runs.
  const selection = change?.warnings.length === 0 ? selectionOf({ ...change, root }) : undefined;
  let finished = 0;
  const run = async (job: Job): Promise<RunnerResult> => {
    const judgement = await withScratchFolder((scratch) =>
      runJob(job, { scratch, selection }, root, secondsLeft),
    ).catch((error: Error) => notRun("WARN", error.message));
    onProgress?.(++finished, jobs.length);
    return { name: job.name, directory: job.directory, ...judgement };
  };
  const runners = await pLimit(Math.max(2, availableParallelism())).map(jobs, run);
  const overall = WORST_FIRST.find((verdict) => runners.some(({ result }) => result === verdict));
  return { overall: overall ?? "PASS", runners };
}
