import { checkShape, parseJson } from "@anu/files";
import { type PullRequest, pullRequestSchema } from "../classify/pull-request.ts";
import { failureOf, type GhFailure, runGh, WITH_HEADERS } from "./gh.ts";
import type { Target } from "./target.ts";

/** One look at a pull request. */
export type Reading = { kind: "read"; pull: PullRequest } | GhFailure;

/** Reads a pull request with one call to `gh pr view`. */
export async function readPullRequest(target: Target): Promise<Reading> {
  const fields = Object.keys(pullRequestSchema.shape).join(",");
  const repository = target.repository ? ["--repo", target.repository] : [];
  const args = ["pr", "view", String(target.pr_number), ...repository, "--json", fields];
  const outcome = await runGh(args, target.directory, WITH_HEADERS);
  if (outcome.kind !== "exited" || outcome.exitCode !== 0) return failureOf(outcome, new Date());
  try {
    const pull = checkShape(parseJson(outcome.stdout, "gh"), pullRequestSchema, "gh");
    return { kind: "read", pull };
  } catch {
    return { kind: "refused", reason: "gh's answer is not a pull request; check `gh pr view`" };
  }
}
