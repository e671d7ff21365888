import type { Task } from "@anu/documents";

const OPENING = "<!-- anu: added at dispatch -->";
const CLOSING = "<!-- /anu -->";

/** The task without the instructions of an earlier dispatch. */
export function withoutInstructions(text: string): string {
  return text.replace(new RegExp(`\n${OPENING}[\\s\\S]*?${CLOSING}\r?\n`), "");
}

/**
 * The task as its agent gets it: with where the report goes, and how to finish. Commands stand in
 * fences, so that a later dispatch of this text takes none for a code token.
 */
export function withInstructions(text: string, { id, is_ui }: Task, report: string): string {
  const evidence = is_ui
    ? "a screenshot of the result, taken now and cited by its path"
    : "the output of a test run that passed, or of a curl that got an HTTP 2xx";
  const block = (command: string): string => `   \`\`\`\n   ${command}\n   \`\`\``;
  return `${text}${text.endsWith("\n") ? "" : "\n"}
${OPENING}
# How to finish

1. Try what you changed, then write a report with the evidence: ${evidence}. List what is still open under "Unresolved". Under "impact_reviewed", list files that use your change and need no edit, each with a reason. The report goes in:
${block(report)}
2. Run this, and fix what it names until it passes. The task is not done before that:
${block(`anu finish ${id}`)}
3. If you cannot finish, say why instead:
${block(`anu task escalate ${id} --reason "what stops you"`)}
${CLOSING}
`;
}
