import { andMore, oneLine } from "@anu/cli-kit";
import type { Verification } from "@anu/finish-gates";

const MOST_FILES = 20;

/** Whether a task's `.done` still holds, with the files that changed since. */
export function describeVerified({
  task_id,
  verified,
  reason,
  gaps,
  touched_since,
}: Verification): string {
  const files = touched_since.slice(0, MOST_FILES).map((path) => `  ${oneLine(path)}`);
  return [
    `${task_id} is ${verified ? "" : "not "}verified: ${reason}`,
    ...gaps.slice(0, MOST_FILES).map((gap) => `  ${oneLine(gap, 400)}`),
    ...andMore(gaps.length, MOST_FILES, "  "),
    ...files,
    ...andMore(touched_since.length, MOST_FILES, "  "),
  ].join("\n");
}
