import type { Rule } from "../rules/rule.ts";
import type { Judgement, Match } from "./judge.ts";

const OPENINGS = {
  DENY: "ANU refused this call",
  REQUIRE_CHAIR_APPROVAL: "ANU needs the operator's approval for this call",
};

/** Says why the watcher contract does not lift a rule that a valid one would. */
export function contractFailure(rule: Rule, { contract }: Judgement): string | undefined {
  const failed = rule.polling ? contract?.checks.find(({ pass }) => !pass) : undefined;
  return (
    failed && `The watcher contract fails ${failed.id} (${contract?.fail_id}): ${failed.detail}`
  );
}

/** Tells the agent what matched, why, and what to do instead. */
export function reasonFor({ rule, mode, what }: Match, judgement: Judgement): string {
  const opening = mode === "enforce" ? OPENINGS[rule.verdict] : "ANU would stop this call";
  return [
    `${opening} (${rule.id}): ${what}`,
    `Why: ${rule.why}`,
    contractFailure(rule, judgement),
    rule.instead && `Instead: ${rule.instead}`,
  ]
    .filter(Boolean)
    .join("\n");
}
