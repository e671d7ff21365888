import type { CheckResult } from "@anu/ci-preflight";
import type { Change } from "@anu/git-changes";
import {
  findImporters,
  type Impact,
  type ImpactSettings,
  type Reference,
  scanImpact,
  withoutUsers,
} from "@anu/impact-scanner";
import { filesOf, testsOf } from "./runs/run.ts";

/** The users of what a change altered, and the files that import each file on the way to them. */
export interface Users {
  impact: Impact;
  importers: ReadonlyMap<string, string[]>;
}

/** Scans a change. It needs no result of a check, so it can run beside them. */
export async function findUsers(change: Change, settings: ImpactSettings): Promise<Users> {
  const impact = await scanImpact(change, settings);
  const { unmodified_references, broken_references, possible_references } = impact;
  const files = filesOf([...unmodified_references, ...broken_references, ...possible_references]);
  if (files.length === 0) return { impact, importers: new Map() };
  return { impact, importers: (await findImporters(change.root, files)).direct };
}

/** A checker may stop at its first errors, so only a run with none vouches for a file. */
function typeChecked(results: readonly CheckResult[]): Set<string> {
  const clean = results.filter(({ kind, result }) => kind === "types" && result === "PASS");
  return new Set(clean.flatMap(({ checkedFiles = [] }) => checkedFiles));
}

/** A file and all that import it, directly or not. */
function reachOf(file: string, importers: Users["importers"]): string[] {
  const reached = new Set([file]);
  for (const each of reached) {
    for (const importer of importers.get(each) ?? []) reached.add(importer);
  }
  return [...reached];
}

/** Leaves out of a scan the users that have just passed the type check or their tests. */
export function withoutCheckedUsers(
  { impact, importers }: Users,
  settings: ImpactSettings,
  results: readonly CheckResult[],
): Impact {
  const typed = typeChecked(results);
  const suites = results.filter(({ kind }) => kind === "test");
  const green = new Set(filesOf(testsOf(suites).filter(({ status }) => status === "passed")));
  const red = new Set(filesOf(suites.flatMap(({ failures }) => failures)));
  const ran = new Set(filesOf(testsOf(suites).filter(({ status }) => status !== "skipped")));
  const broken = new Set(filesOf(impact.broken_references));

  const hasPassed = ({ file }: Reference): boolean => {
    if (typed.has(file)) return true;
    // What fails in a test file that has just run is reported as that.
    if (ran.has(file) && !broken.has(file)) return true;
    // A test that only loads a file by way of others may never make the call that no longer fits.
    const tests = broken.has(file)
      ? [file, ...(importers.get(file) ?? [])]
      : reachOf(file, importers);
    return tests.some((test) => green.has(test)) && !tests.some((test) => red.has(test));
  };
  return withoutUsers(impact, settings, hasPassed);
}
