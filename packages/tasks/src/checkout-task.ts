import { findCheckout, isWithin } from "@anu/workspace/hook";
import type { TaskEntry } from "./records/registry.ts";
import { isRunning } from "./running.ts";

/** The one running task that is registered for the work tree at `cwd`, if there is exactly one. */
export function taskOfCheckout(
  tasks: Iterable<[string, TaskEntry | null]>,
  cwd: string,
): string | undefined {
  const root = findCheckout(cwd)?.root ?? cwd;
  const here = [...tasks].filter(([, entry]) => {
    const folder = entry && isRunning(entry) ? entry.project_root : undefined;
    if (typeof folder !== "string" || !isWithin(folder, root)) return false;
    return findCheckout(folder)?.root === root;
  });
  return here.length === 1 ? here[0]?.[0] : undefined;
}
