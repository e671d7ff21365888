import { defineRule } from "./rule.ts";

export const unreadable = defineRule({
  id: "UNREADABLE",
  verdict: "REQUIRE_CHAIR_APPROVAL",
  matches: "A command with a syntax error, or past 1 MB or 64 levels of nesting.",
  why: "What cannot be read cannot be checked, and a shell may still run part of it.",
  instead:
    "Mend the syntax, or split the command into shorter ones. Write long text with a file tool.",
  examples: { match: ["echo $(date", "git commit -m 'unclosed"], pass: ["echo '$(date'"] },
  match: ({ problems }) =>
    problems.length > 0 ? `the command cannot be read: ${problems.join("; ")}` : undefined,
});
