import { findCheckout } from "./checkout.ts";
import type { TaskEntry } from "./records/registry.ts";

/** The one running task that is registered for the work tree at `cwd`, if there is exactly one. */
export function taskOfCheckout(
  tasks: Iterable<[string, TaskEntry | null]>,
  cwd: string,
): string | undefined {
  const root = findCheckout(cwd)?.root ?? cwd;
  const here = [...tasks].filter(([, entry]) => {
    const folder = entry?.status === "running" ? entry.project_root : undefined;
    if (typeof folder !== "string" || !`${folder}/`.startsWith(`${root}/`)) return false;
    return findCheckout(folder)?.root === root;
  });
  return here.length === 1 ? here[0]?.[0] : undefined;
}
