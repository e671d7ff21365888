import type { CheckResult } from "@anu/ci-preflight";
import {
  findImporters,
  type Impact,
  type ImpactSettings,
  type Reference,
  withoutUsers,
} from "@anu/impact-scanner";
import { filesOf, testsOf } from "./runs/run.ts";

/** The files in which a type checker that got to its end found no error. */
function typeChecked(results: readonly CheckResult[]): Set<string> {
  const checks = results.filter(
    ({ kind, ending }) => kind === "types" && ending.kind === "finished",
  );
  const faulty = new Set(filesOf(checks.flatMap(({ failures }) => failures)));
  // A checker may stop at the first errors, so only a run with none vouches for a file.
  const clean = checks.filter(({ result }) => result === "PASS");
  return new Set(
    clean.flatMap(({ checkedFiles = [] }) => checkedFiles).filter((file) => !faulty.has(file)),
  );
}

/** The files that import one, directly or not. */
function allImporters(file: string, direct: ReadonlyMap<string, string[]>): string[] {
  const reached = new Set([file]);
  for (const each of reached) {
    for (const importer of direct.get(each) ?? []) reached.add(importer);
  }
  return [...reached];
}

/** Leaves out of a scan the users that have just passed the type check or their tests. */
export async function withoutCheckedUsers(
  root: string,
  impact: Impact,
  settings: ImpactSettings,
  results: readonly CheckResult[],
): Promise<Impact> {
  const typed = typeChecked(results);
  const users = filesOf([
    ...impact.unmodified_references,
    ...impact.broken_references,
    ...impact.possible_references,
  ]);
  const unchecked = users.filter((file) => !typed.has(file));
  const green = new Set(filesOf(testsOf(results).filter(({ status }) => status === "passed")));
  const red = new Set(
    filesOf(results.filter(({ kind }) => kind === "test").flatMap(({ failures }) => failures)),
  );
  const needsImporters = green.size > 0 && unchecked.some((file) => !green.has(file));
  const direct = needsImporters
    ? (await findImporters(root, unchecked)).direct
    : new Map<string, string[]>();
  const broken = new Set(filesOf(impact.broken_references));

  const hasPassed = ({ file }: Reference): boolean => {
    if (typed.has(file)) return true;
    // A test that only loads a file by way of others may never make the call that no longer fits.
    const tests = broken.has(file)
      ? [file, ...(direct.get(file) ?? [])]
      : allImporters(file, direct);
    return tests.some((test) => green.has(test)) && !tests.some((test) => red.has(test));
  };
  return withoutUsers(impact, settings, hasPassed);
}
