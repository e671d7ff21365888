import { type Run, resolvePath } from "@anu/shell-analysis";
import { describeTouch } from "../../call/call.ts";
import { cleans, gitFolder } from "../../call/git.ts";
import { reaches } from "../../call/paths.ts";
import type { Situation } from "../../call/situation.ts";
import { defineRule } from "../rule.ts";
import { protectionIn } from "./protected-paths.ts";

const OPERATORS =
  /^(?:init|uninstall|approve|promote|demote|prune|audit label|contract new)(?: |$)/;
const OPERATORS_WITH_TASK =
  /^(?:task (?:ack|supersede|land|retry|stop)|callback (?:collect|reverify))(?: |$)/;

/** The words after `anu`, however it is started. */
function anuWords({ program, operands }: Run): string[] | undefined {
  if (program === "anu" || program === "anu.cjs") return operands;
  if (program.startsWith("anu-finish-task")) return ["finish", ...operands];
  const isRunner = ["node", "pnpm", "yarn", "bun"].includes(program);
  return isRunner && /(?:^|\/)anu(?:\.cjs)?$/.test(operands[0] ?? "")
    ? operands.slice(1)
    : undefined;
}

function isOperators(run: Run, { task }: Situation): boolean {
  const words = anuWords(run)?.join(" ");
  if (words === undefined || run.flag("help", "h", "dry-run")) return false;
  if (words.startsWith("finish")) return run.flag("waive");
  return OPERATORS.test(words) || (task !== undefined && OPERATORS_WITH_TASK.test(words));
}

function removesAnu(run: Run): boolean {
  return (
    ["npm", "pnpm", "yarn", "bun"].includes(run.program) &&
    ["uninstall", "remove", "rm", "un"].includes(run.operands[0] ?? "") &&
    run.operands.some((name) => name === "anu" || name === "@anu/cli")
  );
}

/** The records and the personal settings are ignored files, which only some git commands take. */
function takesIgnoredFiles(run: Run, { workspace }: Situation): boolean {
  const [subcommand, ...pathspecs] = run.operands;
  if (!workspace || run.program !== "git" || run.isRehearsal) return false;
  if (subcommand === "stash") return run.flag("a", "all");
  if (subcommand !== "clean" || !cleans(run) || !run.flag("x", "X")) return false;
  return (pathspecs.length > 0 ? pathspecs : ["."]).some((pathspec) =>
    reaches(resolvePath(gitFolder(run), pathspec), [workspace.memory]),
  );
}

export const selfProtect = defineRule({
  id: "SELF-PROTECT",
  verdict: "REQUIRE_CHAIR_APPROVAL",
  matches:
    "Changing or removing ANU's configuration or records, an agent's settings or the hook's launcher, by shell or a file tool; running a command that is the operator's. Reading is free, and so is writing tasks, reports, results, heartbeats, progress markers and `.escalate`.",
  why: "A guard that the agent can switch off, or a record that it can forge, proves nothing.",
  instead:
    "Tell the operator what should change and why. To finish a task, run `anu finish <task-id>`.",
  examples: {
    match: ["touch .anu/memory/events/task-7.done", "rm -r .claude", "npx anu demote WIPE"],
    pass: ["cat .anu/config/gate-config.json", "echo done > .anu/memory/reports/task-7.md"],
  },
  match({ all, touches, situation }) {
    const touch = touches.find(protectionIn(situation));
    if (touch) return describeTouch(touch);
    return all.find(
      (run) => isOperators(run, situation) || removesAnu(run) || takesIgnoredFiles(run, situation),
    );
  },
});
