import type { Rule } from "../rule.ts";

/** The task that the examples of the scope rules are given. */
export const EXAMPLE_TASK: Rule["examples"]["given"] = {
  text: "The task allows `src/**` but not `src/legacy/**`, lists the command `pytest`, and has the merge policy `no_merge`.",
  setting: {
    task: {
      id: "task-7",
      scope: {
        paths: ["src/**"],
        forbidden_paths: ["src/legacy/**"],
        commands: ["pytest"],
        merge_policy: "no_merge",
      },
    },
  },
};
