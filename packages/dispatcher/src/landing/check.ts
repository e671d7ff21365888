import { existsSync } from "node:fs";
import { messageOf } from "@anu/files";
import { gapsOf, proveChange } from "@anu/finish-gates";
import type { Config } from "@anu/gate-config";
import { checkOutSubmodules, readChange, WITHOUT_GIT_VARIABLES } from "@anu/git-changes";
import type { Proof } from "@anu/proof";
import { findInstalls, runInstall, runSetup } from "../worktree/install.ts";
import { findBrokenUses, findFailures, findOpenGaps } from "./faults.ts";
import { type LandingPlan, type Refusal, refuse } from "./plan.ts";
import { findCrossedReferences } from "./references.ts";
import type { Scratch } from "./scratch.ts";

/** Merged files that may land. There is no proof where the operator has switched the checks off. */
export interface Checked {
  kind: "checked";
  proof?: Proof;
  warnings: string[];
}

/**
 * Installs afresh, since either side may have changed the dependencies, and the agent may have edited
 * its copy of them. Only where there is nothing to install from are the worktree's borrowed.
 */
async function installDependencies(
  scratch: Scratch,
  settings: Config["dispatch"],
): Promise<{ borrows: boolean; problems: string[] }> {
  if (settings.setup) return { borrows: false, problems: [] };
  let borrows = true;
  const problems: string[] = [];
  for (const install of findInstalls(scratch)) {
    const failed = await runInstall(install, settings.setup_timeout, WITHOUT_GIT_VARIABLES);
    if (failed) problems.push(failed.problem);
    if (install.makes && (failed?.hasRun || existsSync(install.makes))) borrows = false;
  }
  return { borrows, problems };
}

/** Runs the checks on a task's merged files, against the branch at `tip`. */
export async function checkMerged(
  scratch: Scratch,
  plan: LandingPlan,
  tip: string,
  config: Config,
): Promise<Checked | Refusal> {
  const { task, snapshot, done, worktree, target } = plan;
  const root = scratch.projectRoot;
  const breaks = `merged with ${target}, it breaks`;
  const crossed = findBrokenUses(await findCrossedReferences(root, plan, tip), done);
  if (crossed.length > 0) return refuse(task.id, breaks, crossed);
  const settings = snapshot.config.gates;
  if (!settings.ci_preflight.enabled) {
    return { kind: "checked", warnings: ["no check ran, since ci_preflight is disabled"] };
  }

  const warnings = await checkOutSubmodules(scratch.path, worktree.path);
  // Before the install, so that nothing which that leaves behind counts as the task's work.
  const change = await readChange({ root, base: tip });
  const unchecked = `merged with ${target}, it could not be checked`;
  try {
    await runSetup(root, config.dispatch, WITHOUT_GIT_VARIABLES);
  } catch (error) {
    return refuse(task.id, unchecked, [messageOf(error)]);
  }
  const { borrows, problems } = await installDependencies(scratch, config.dispatch);
  warnings.push(...problems);
  const installedRoot = borrows ? worktree.projectRoot : undefined;
  const proof = await proveChange(change, { task, settings, installedRoot });

  const failures = findFailures(proof, plan);
  if (failures.length > 0) return refuse(task.id, breaks, [...failures, ...warnings]);
  const gaps = findOpenGaps(proof, await gapsOf(proof, { root }), plan);
  if (gaps.length === 0) return { kind: "checked", proof, warnings };
  return refuse(task.id, unchecked, [...gaps, ...warnings]);
}
