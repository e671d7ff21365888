import type { Folder } from "../detection/folders.ts";
import type { Suite } from "../detection/suites.ts";
import type { CheckKind } from "../result.ts";
import type { Check } from "../runner.ts";
import { type Chain, collectChains, hasTestScript } from "./scripts/collect.ts";
import { localDependencies } from "./scripts/packages.ts";
import { identityOf, isFanOut, plainStep, type Step } from "./scripts/step.ts";
import { checkOf } from "./step-check.ts";
import { findSuites, SUITE_TOOLS } from "./suites.ts";
import { checksNoFile, unscriptedTypeChecks } from "./unscripted-types.ts";

const SHOWN_IN_ORDER: CheckKind[] = ["build", "command", "types", "lint", "test"];

function suiteOf(step: Step, suites: Suite[]): Suite | undefined {
  return suites.find(
    ({ tool, folder }) => tool === step.call?.tool.name && folder.directory === step.directory,
  );
}

/** Whether a runner higher up takes a step's tests, or those below it take them all. */
function isLeftToOthers(step: Step, suites: Suite[], folders: Folder[]): boolean {
  const isShared = SUITE_TOOLS.includes(step.call?.tool.name ?? "");
  return (
    isShared &&
    folders.some(({ directory }) => directory === step.directory) &&
    !suiteOf(step, suites)
  );
}

/** Whether a step comes after an earlier one of its script, and not just beside it in another package. */
function follows(step: Step, earlier: Step, folders: Folder[]): boolean {
  if (!step.fanOut || step.fanOut !== earlier.fanOut || step.folder === earlier.folder) return true;
  const builds = earlier.mayPrepare && earlier.kind !== "test";
  return builds && localDependencies(step.folder, folders).includes(earlier.folder);
}

/** Makes one check of the steps that do the same, and tells each what it must wait for. */
function checksOfChains(chains: Chain[], suites: Suite[], folders: Folder[]): Map<Step, Check> {
  const checks = new Map<Step, Check>();
  const byIdentity = new Map<string, Check>();
  for (const chain of chains) {
    for (const [index, step] of chain.entries()) {
      const identity = identityOf(step);
      if (byIdentity.has(identity)) continue;
      const earlier = chain.slice(0, index).filter((each) => follows(step, each, folders));
      const later = chain.slice(index + 1).filter((each) => follows(each, step, folders));
      const keepsOutput =
        step.mayPrepare || (step.kind === "test" && later.some((each) => !each.call));
      const check = checkOf(step, { folders, suite: suiteOf(step, suites), keepsOutput });
      const checksAmong = (steps: Step[]): Check[] =>
        steps.flatMap((each) => byIdentity.get(identityOf(each)) ?? []);
      check.after = checksAmong(earlier.filter((each) => each.mayPrepare));
      // Two test runs of one script may share a port or a database.
      const sharesResources = step.kind === "test" || step.mayPrepare;
      check.notBefore = sharesResources
        ? checksAmong(earlier.filter((each) => each.kind === "test"))
        : [];
      byIdentity.set(identity, check);
      checks.set(step, check);
    }
  }
  return checks;
}

/** A build empties its output first, so a checker that ran beside it would find files missing. */
function waitForBuilds(checkers: Check[], builds: Check[]): void {
  for (const check of checkers) {
    if (check.kind === "types") check.after = [...(check.after ?? []), ...builds];
    if (check.kind === "lint") check.notBefore = [...(check.notBefore ?? []), ...builds];
  }
}

/** A `package.json` that does not parse may hide a check, so it warns in that check's place. */
function brokenManifests(folders: Folder[]): Check[] {
  return folders.flatMap(({ directory, manifest }): Check[] => {
    const reason = manifest?.problem;
    if (!reason) return [];
    return [
      {
        name: "package.json",
        kind: "test",
        directory,
        plan: () => ({ kind: "unavailable", reason }),
      },
    ];
  });
}

/** Finds what the packages' scripts run, and the tools that are set up where no script says. */
export function findJavaScriptChecks(folders: Folder[]): Check[] {
  const scripted = collectChains(folders).map((chain) =>
    chain.filter((step) => !checksNoFile(step)),
  );
  const steps = scripted.flat();
  const suites = findSuites(folders, steps);
  // Where the root picks the packages to test, or hands them to another tool, no other is tested.
  const isRootInCharge = steps.some((step) => step.kind === "test" && isFanOut(step));
  const unscripted = suites
    .filter((suite) => !steps.some((step) => suiteOf(step, suites) === suite))
    .filter(
      ({ folder }) =>
        !(isRootInCharge && folder.isWorkspacePackage && hasTestScript(folder, folders)),
    )
    .map(({ folder, tool }) => [plainStep(folder, "test", [tool])]);
  const chains = scripted.map((chain) =>
    chain.filter((step) => !isLeftToOthers(step, suites, folders)),
  );

  const ofSteps = [...checksOfChains([...chains, ...unscripted], suites, folders)];
  const typeChecks = unscriptedTypeChecks(folders, steps);
  const builds = ofSteps.filter(
    ([step]) => step.mayPrepare && ["build", "types"].includes(step.kind),
  );
  const checkers = ofSteps.filter(([step]) => !step.mayPrepare).map(([, check]) => check);
  waitForBuilds(
    [...checkers, ...typeChecks],
    builds.map(([, check]) => check),
  );

  const checks = [...typeChecks, ...ofSteps.map(([, check]) => check), ...brokenManifests(folders)];
  checks.sort((a, b) => a.directory.localeCompare(b.directory));
  return SHOWN_IN_ORDER.flatMap((kind) => checks.filter((check) => check.kind === kind));
}
