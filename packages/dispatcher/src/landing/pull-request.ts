import { reviewOf } from "@anu/finish-gates/review";
import { git, tryGit, WITHOUT_GIT_VARIABLES } from "@anu/git-changes";
import { failureOf, runLimited } from "@anu/processes";
import { recordPullRequest } from "@anu/tasks";
import { maskSecrets, tailOf } from "@anu/workspace";
import { indented } from "../indented.ts";
import type { LandingPlan } from "./plan.ts";
import { withoutKeys } from "./without-keys.ts";

const GH_SECONDS = 120;
/** GitHub's limits, with some room to spare. */
const LONGEST_TITLE = 250;
const LONGEST_REVIEW = 50_000;
const ADDRESS = /https?:\/\/\S+\/pull\/\d+/;

/** Where git itself would push: the branch's own choice, the repository's, its upstream, or origin. */
async function findRemote(root: string, target: string): Promise<string> {
  for (const key of [
    `branch.${target}.pushRemote`,
    "remote.pushDefault",
    `branch.${target}.remote`,
  ]) {
    const remote = await tryGit(root, ["config", key]);
    if (remote && remote !== ".") return remote;
  }
  const remotes = (await git(root, ["remote"])).split("\n").filter(Boolean);
  const remote = remotes.includes("origin") ? "origin" : remotes[0];
  if (remote) return remote;
  throw new Error(`${root}: has no remote to push to; add one, or leave --pr out`);
}

/** Indented, the agent's words can mention nobody, close no issue and show no image. */
function bodyOf({ done }: LandingPlan): string {
  const sections = reviewOf(done).map(
    ({ heading, lines }) => `### ${heading}\n\n${indented(lines)}`,
  );
  const opening = "ANU checked these files on the task's own branch, before any merge.";
  return `${[opening, ...sections].join("\n\n").slice(0, LONGEST_REVIEW)}\n`;
}

/** Pushes a task's checked commit, opens a pull request with its review, and gives the address. */
export function openPullRequest(plan: LandingPlan): Promise<string> {
  const { attempt, task, worktree, commit, target } = plan;
  const { root } = worktree.source;
  return withoutKeys(attempt.workspace, async () => {
    const remote = await findRemote(root, target);
    await git(root, ["push", "--", remote, `${commit}:refs/heads/${worktree.branch}`]);

    const title = maskSecrets(task.title ?? task.id).slice(0, LONGEST_TITLE);
    const flags = [`--base=${target}`, `--head=${worktree.branch}`, `--title=${title}`];
    const outcome = await runLimited("gh", ["pr", "create", ...flags, "--body-file", "-"], {
      cwd: root,
      env: { ...WITHOUT_GIT_VARIABLES, GH_PROMPT_DISABLED: "1" },
      input: bodyOf(plan),
      timeoutSeconds: GH_SECONDS,
    });
    // After a retry there is one already, which the push has updated and `gh` names in its error.
    const isOpen = outcome.stderr.includes("already exists");
    const url = ADDRESS.exec(isOpen ? outcome.stderr : outcome.stdout)?.[0];
    if (!url) {
      const failure = failureOf(outcome, GH_SECONDS) ?? "named no pull request";
      throw new Error(
        `${worktree.branch} is pushed, but \`gh pr create\` failed (${failure})\n${tailOf(outcome.stderr)}`.trimEnd(),
      );
    }
    await recordPullRequest(attempt, url);
    return url;
  });
}
