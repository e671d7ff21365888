import { git, readChange, tryGit } from "@anu/git-changes";
import { type Impact, scanImpact } from "@anu/impact-scanner";
import type { LandingPlan } from "./plan.ts";

type BrokenReference = Impact["broken_references"][number];

async function filesBetween(root: string, from: string, to: string): Promise<Set<string>> {
  const flags = ["--name-only", "--no-renames", "--relative", "-z"];
  return new Set((await git(root, ["diff", ...flags, from, to, "--"])).split("\0"));
}

/**
 * The uses that the merged files in `root` break between a task and what its branch has gained. A
 * name that the branch dropped is no part of the task's change, so the scan also starts from before.
 */
export async function findCrossedReferences(
  root: string,
  { snapshot, commit }: LandingPlan,
  tip: string,
): Promise<BrokenReference[]> {
  const settings = snapshot.config.gates.impact_scanner;
  if (!settings.enabled) return [];
  const shared = await git(root, ["merge-base", tip, commit]);
  // A retry merges the branch in, but the agent wrote most of its work against the first base.
  const first =
    (await tryGit(root, ["merge-base", tip, snapshot.first_base ?? snapshot.base ?? shared])) ??
    shared;
  if (first === tip) return [];

  const theirs = await filesBetween(root, first, tip);
  const ours = await filesBetween(root, tip, "HEAD");
  const isCrossed = ({ file, defined_in }: BrokenReference): boolean =>
    (ours.has(file) && theirs.has(defined_in)) || (theirs.has(file) && ours.has(defined_in));
  const found = new Map<string, BrokenReference>();
  for (const base_tree of new Set([first, shared, tip])) {
    // From a commit, a change would leave out what the default branch has brought in since.
    const impact = await scanImpact(await readChange({ root, start: { base_tree } }), settings);
    for (const reference of impact.broken_references.filter(isCrossed)) {
      found.set(`${reference.file}\0${reference.symbol}`, reference);
    }
  }
  return [...found.values()];
}
