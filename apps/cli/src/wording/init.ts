import { AGENTS } from "@anu/agent-hooks";
import { counted } from "@anu/cli-kit";
import type { Initialised } from "@anu/setup";
import { describeCheck } from "./doctor.ts";

const MODES = [
  ["enforce", "Blocked"],
  ["warn", "Run with a warning"],
  ["shadow", "Only recorded"],
  ["off", "Off"],
] as const;

/** What was set up, and what is left for the user. */
export function describeInitialised(result: Initialised): string {
  const { workspace, agents, skills, rules, observing_since, problems } = result;
  const written = agents.map(({ agent, files: [file, ...linked] }) => {
    const more = linked.length > 0 ? `, and in ${counted(linked.length, "linked worktree")}` : "";
    return `${AGENTS[agent].title}: the hook is in ${file}${more}`;
  });
  const modes = rules
    ? MODES.flatMap(([mode, label]) =>
        rules[mode].length > 0 ? `${label}: ${rules[mode].join(", ")}` : [],
      )
    : [
        "The config cannot be used until the keys below are mended. Meanwhile the hook keeps to the last good one, or to the rules of a plain `anu init`.",
      ];
  const sections = [
    [`Workspace: ${workspace}`, ...written, ...skills.map((path) => `Skill: ${path}`)],
    [...modes, ...(observing_since ? [`Observing since ${observing_since}.`] : [])],
    problems.length > 0 ? ["Left for you to do:", ...problems.map(describeCheck)] : [],
    [
      "Restart any agent that is running. `anu replay` shows what ANU would have caught so far,",
      "and `anu audit <rule>` what a rule matches.",
    ],
  ];
  return sections.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}
