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
  const screenshot = is_ui
    ? " If you changed how anything is drawn, cite a screenshot, taken now, by its path."
    : "";
  const block = (command: string): string => `   \`\`\`\n   ${command}\n   \`\`\``;
  return `${text}${text.endsWith("\n") ? "" : "\n"}
${OPENING}
# How to finish

1. Try what you changed. ANU runs the project's checks itself, and refuses a change that breaks one, or that skips, deletes or weakens a test in order to pass. Fix the code instead.
2. Write a report that opens with what you did. If the project has no tests, paste the output of a run or a curl that shows it working.${screenshot} List what is still open under "Unresolved". Under "impact_reviewed", list files that use your change and need no edit, each with a reason. The report goes in:
${block(report)}
3. Run this where you did the work, and fix what it names until it passes. The task is not done before that, and no file may change after it. If nothing had to change, add --no-change --reason "why".
${block(`anu finish ${id}`)}
4. If you cannot finish, or a test is itself wrong, say so instead:
${block(`anu task escalate ${id} --reason "what stops you"`)}
${CLOSING}
`;
}
