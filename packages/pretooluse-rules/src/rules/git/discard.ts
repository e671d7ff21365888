import { isKnown, type Run, resolvePath } from "@anu/shell-analysis";
import { isWithin } from "@anu/workspace/hook";
import type { Call } from "../../call/call.ts";
import { cleans, gitFolder } from "../../call/git.ts";
import { defineRule } from "../rule.ts";

/** Restoring a named file is everyday work; restoring all that is here is not. */
function namesEverything(run: Run, { situation }: Call): boolean {
  return run.operands.slice(1).some((pathspec) => {
    if (/^(?:\.\/?|(?:\.\/)?\*+|:\/\.?|:\(top\))$/.test(pathspec)) return true;
    const path = resolvePath(gitFolder(run), pathspec);
    return isKnown(path) && situation.roots.some((root) => isWithin(root, path));
  });
}

function discards(run: Run, call: Call): boolean {
  const isSelective = run.flag("p", "patch") || run.flag("ours") || run.flag("theirs");
  switch (run.operands[0]) {
    case "reset":
      return run.flag("hard");
    case "clean":
      return cleans(run);
    case "stash":
      return run.operands[1] === "clear";
    case "switch":
      return run.flag("f", "force", "discard-changes");
    case "checkout":
      if (run.flag("f", "force") && !run.args.includes("--")) return true;
      return !isSelective && namesEverything(run, call);
    case "restore":
      if (run.flag("S", "staged") && !run.flag("W", "worktree")) return false;
      return !isSelective && namesEverything(run, call);
    default:
      return false;
  }
}

export const gitDiscard = defineRule({
  id: "GIT-DISCARD",
  verdict: "REQUIRE_CHAIR_APPROVAL",
  matches:
    "Throwing uncommitted or stashed work away: `reset --hard`, `clean -f`, `checkout -- .`, `checkout -f`, `restore .` or `stash clear`.",
  why: "git cannot bring back work that was never committed, and some of it may not be yours.",
  instead:
    "Set it aside with `git stash push -u`, or restore only the files that you changed, by name.",
  examples: {
    match: ["git reset --hard", "git clean -fd", "git restore ."],
    pass: ["git clean -nd", "git restore --staged .", "git restore src/app.ts"],
  },
  match: (call) => call.runs("git").find((run) => discards(run, call)),
});
