import { counted } from "@anu/cli-kit";
import type { Demotion } from "@anu/fleet";

/** What came of `anu demote`. */
export function describeDemotion({ name, from, to, task_ids }: Demotion): string {
  const change = from === to ? `is in ${to} mode already` : `went from ${from} to ${to}`;
  const reach = ` It no longer blocks ${counted(task_ids.length, "running task")} either.`;
  return `${name} ${change}.${task_ids.length > 0 ? reach : ""}`;
}
