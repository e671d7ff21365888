import { counted, type Gate } from "../gate.ts";

/** Every command under the task's `goal_assertions` must be allowed, and must exit 0 in time. */
export const goalAssertions: Gate = {
  name: "goal_assertions",
  timesItself: true,
  runsCommands: true,
  async check({ task, project, settings }, finished) {
    const commands = task.goal_assertions;
    if (commands.length === 0) return { outcome: "SKIP", summary: "The task has no assertions." };
    const { runAssertion, vetAssertion } = await import("../assertions/index.ts");
    const { allowed_commands: allowedCommands, timeout: timeoutSeconds } = settings.goal_assertions;
    const projectRoot = project.root;

    const failures: string[][] = [];
    const warnings: string[] = [];
    for (const command of commands) {
      const vetting = vetAssertion(command, { projectRoot, allowedCommands });
      if (vetting.kind === "refused") {
        failures.push([`\`${command}\` is not allowed: ${vetting.reason}`]);
        continue;
      }
      warnings.push(...vetting.warnings.map((warning) => `\`${command}\`: ${warning}`));
      // Two runs of one suite at once would fight over its ports, database and caches.
      if (!vetting.onlyReads) await finished("ci_preflight");
      const outcome = await runAssertion(command, { projectRoot, timeoutSeconds });
      if (outcome.kind === "passed") continue;
      const tail = outcome.tail.split("\n").filter(Boolean);
      failures.push([`\`${command}\` ${outcome.reason}`, ...tail.map((line) => `| ${line}`)]);
    }

    const all = counted(commands.length, "assertion");
    if (failures.length === 0)
      return { outcome: "PASS", summary: `${all} passed.`, details: warnings };
    return {
      outcome: "FAIL",
      summary: `${failures.length} of ${all} failed.`,
      details: failures.flat(),
      fix: "Make each command exit 0 in the project root. If one is mistaken, run `anu task escalate --reason`.",
    };
  },
};
