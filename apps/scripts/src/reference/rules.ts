import { STARTING_HOOK } from "@anu/gate-config";
import { RULES, type Rule } from "@anu/pretooluse-rules";
import { fenced, markdownTable, pageHead } from "./markdown.ts";

function describeRule({ id, matches, why, instead, examples }: Rule): string[] {
  return [
    `## ${id}`,
    matches,
    `- **Why:** ${why}\n- **Instead:** ${instead}`,
    examples.given?.text ?? [],
    fenced("sh", ["# Matches", ...examples.match, "# Passes", ...examples.pass]),
  ].flat();
}

/** The reference of the hook's rules. */
export function rulesPage(): string {
  const intro =
    "What [the hook](../hook.md) looks for. Of several matches in one mode, `DENY` wins over `REQUIRE_CHAIR_APPROVAL`, and then the earliest here.";
  const rows = RULES.map(({ id, verdict }) => [
    `[${id}](#${id.toLowerCase()})`,
    `\`${verdict}\``,
    id in STARTING_HOOK.rules ? "enforce" : STARTING_HOOK.mode,
  ]);
  const overview = markdownTable(["Rule", "Verdict", "Mode after `anu init`"], rows);
  return [pageHead("Rules", intro), overview, ...RULES.flatMap(describeRule)].join("\n\n");
}
