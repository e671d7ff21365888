import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { messageOf, withScratchFolder } from "@anu/files";
import { defaultConfig } from "@anu/gate-config";
import type { Change, Project } from "@anu/git-changes";
import pLimit from "p-limit";
import { type PreflightSettings, surveyProject } from "./find.ts";
import { invoke } from "./invoke.ts";
import { type Judgement, judgeRun, notRun } from "./judge.ts";
import type { CheckResult } from "./result.ts";
import type { Check, TestChoice, Turn } from "./runner.ts";
import { selectionOf } from "./selection.ts";

/** A check to run: whole, or only some of its tests. */
export interface CheckChoice extends Partial<TestChoice> {
  id: string;
}

/** How a run may differ from a full, silent one. */
export interface PreflightOptions {
  /** Runs only what this change affects. */
  change?: Change;
  /** Runs only these checks, and the builds that they need. An id that the tree lacks gives no result. */
  only?: CheckChoice[];
  /** Makes the project a scratch tree, which borrows the dependencies that are installed here. */
  installedRoot?: string;
  onProgress?(finished: number, total: number): void;
}

async function runCheck(check: Check, turn: Turn, secondsLeft: () => number): Promise<Judgement> {
  const plan = await check.plan(turn);
  if (plan.kind === "unavailable") return notRun("could_not_run", plan.reason);
  if (plan.kind === "unaffected") return notRun("unaffected", "the change does not reach it");
  const seconds = secondsLeft();
  if (seconds <= 0) return notRun("timed_out", "timed out before its turn; raise timeout_total");
  const cwd = join(turn.root, check.directory);
  return judgeRun(await invoke(plan, cwd, seconds), { ...turn, cwd });
}

/** Starts the clock, and gives the time that a check may take if it starts now. */
function startClock(settings: PreflightSettings): () => number {
  const defaults = defaultConfig().gates.ci_preflight;
  const perCheck = settings.timeout_per_runner ?? defaults.timeout_per_runner;
  const deadline = performance.now() + (settings.timeout_total ?? defaults.timeout_total) * 1000;
  return () => Math.min(perCheck, (deadline - performance.now()) / 1000);
}

/** Runs a project's checks side by side, and gives all that each of them found. */
export async function runChecks(
  project: Project,
  settings: PreflightSettings = {},
  { change, only, onProgress, ...options }: PreflightOptions = {},
): Promise<CheckResult[]> {
  const secondsLeft = startClock(settings);
  // Tools report real paths.
  const root = realpathSync(project.root);
  const installedRoot = realpathSync(options.installedRoot ?? root);
  const { checks } = await surveyProject({ ...project, root }, settings, installedRoot);
  const choices = new Map(only?.map((choice) => [choice.id, choice]));
  const wanted = new Set<Check>();
  for (const [check, { id }] of checks) {
    if (!only || choices.has(id)) wanted.add(check);
  }
  for (const check of wanted) {
    for (const build of check.after ?? []) wanted.add(build);
  }

  // A change that may be incomplete selects nothing: everything runs.
  const isSelective = !only && change?.warnings.length === 0;
  const selection = isSelective ? selectionOf({ ...change, root }) : undefined;
  const limit = pLimit(Math.max(2, availableParallelism()));
  const started = new Map<Check, Promise<Judgement>>();
  let finished = 0;

  async function takeTurn(check: Check): Promise<Judgement> {
    await Promise.all((check.after ?? []).map(start));
    const { files, names } = choices.get(checks.get(check)?.id ?? "") ?? {};
    const turn = { root, installedRoot, selection, only: files && { files, names } };
    const judgement = await limit(() =>
      withScratchFolder((scratch) => runCheck(check, { ...turn, scratch }, secondsLeft)),
    ).catch((error: unknown) => notRun("could_not_run", messageOf(error)));
    onProgress?.(++finished, wanted.size);
    return judgement;
  }

  function start(check: Check): Promise<Judgement> {
    const judgement = started.get(check) ?? takeTurn(check);
    started.set(check, judgement);
    return judgement;
  }

  const toRun = [...checks].filter(([check]) => wanted.has(check));
  return Promise.all(toRun.map(async ([check, info]) => ({ ...info, ...(await start(check)) })));
}
