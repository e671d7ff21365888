import type { MentionedCommand, Task } from "@anu/documents";
import { vetAssertion } from "@anu/finish-gates/assertions";
import type { Config } from "@anu/gate-config";
import type { Additions } from "./additions.ts";
import { contraryExpectation } from "./expectation.ts";

/** Programs that check something with no arguments. Any other lone word is a name, not a command. */
const RUNS_ALONE = /^(?:pytest|tsc|vitest|jest|mypy|pyright|eslint|make|tox)$/;
const PLACEHOLDER = /(?:^|\s)(?:\.\.\.|…)(?:\s|$)|<[\p{L}_-]+>/u;
const WATCHES = /\s--watch(?:All)?(?:\s|$)|\btsc\b.* -w(?:\s|$)/;

function whyNotRunnable({ command, prose, needs }: MentionedCommand): string | undefined {
  if (needs) return `it depends on the earlier line \`${needs}\``;
  if (PLACEHOLDER.test(command.replace(/"[^"]*"|'[^']*'/g, ""))) return "it has a placeholder";
  if (WATCHES.test(command)) return "it watches for changes, and never exits";
  return contraryExpectation(command, prose);
}

/** Picks the verification commands that can serve as assertions, and vets the author's own. */
export function findGoalAssertions(task: Task, projectRoot: string, config: Config): Additions {
  const written = task.goal_assertions;
  const candidates = task.verification.filter(
    ({ command }) =>
      !written.includes(command) && (/[\s;|]/.test(command) || RUNS_ALONE.test(command)),
  );
  const settings = { projectRoot, allowedCommands: config.gates.goal_assertions.allowed_commands };

  const entries: string[] = [];
  const warnings: string[] = [];
  const warn = (command: string, note: string): number =>
    warnings.push(`goal_assertions: \`${command}\` ${note}`);
  for (const mention of [...written.map((command) => ({ command, prose: "" })), ...candidates]) {
    const { command } = mention;
    const isWritten = written.includes(command);
    const vetted = vetAssertion(command, settings);
    const reason =
      vetted.kind === "refused" ? vetted.reason : !isWritten && whyNotRunnable(mention);
    if (reason) warn(command, `${isWritten ? "will fail the gate" : "was left out"}: ${reason}`);
    else if (vetted.kind === "allowed") {
      entries.push(command);
      for (const warning of vetted.warnings) warn(command, `was kept, but ${warning}`);
    }
  }
  return { entries, warnings: [...new Set(warnings)] };
}
