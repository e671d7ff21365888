import type { Judgement, Match } from "./judge.ts";

const OPENINGS = {
  DENY: "ANU refused this call",
  REQUIRE_CHAIR_APPROVAL: "ANU needs the operator's approval for this call",
};

/** Tells the agent what matched, why, and what to do instead. */
export function reasonFor({ rule, mode, what }: Match, { contract }: Judgement): string {
  const opening = mode === "enforce" ? OPENINGS[rule.verdict] : "ANU would stop this call";
  const failed = rule.polling ? contract?.checks.find(({ pass }) => !pass) : undefined;
  return [
    `${opening} (${rule.id}): ${what}`,
    `Why: ${rule.why}`,
    failed && `The watcher contract fails ${failed.id} (${contract?.fail_id}): ${failed.detail}`,
    rule.instead && `Instead: ${rule.instead}`,
  ]
    .filter(Boolean)
    .join("\n");
}
