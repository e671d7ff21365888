import { realpathSync } from "node:fs";
import { AGENTS } from "@anu/agent-hooks/hook";
import { removeWorktree } from "@anu/git-changes";
import { findCheckout } from "@anu/workspace";

/** Removes a task's worktree. If that would lose a file, it stays, and the reason is given. */
export async function removeTaskWorktree(
  path: string,
  options?: { dryRun?: boolean },
): Promise<string | undefined> {
  const root = realpathSync(path);
  const checkout = findCheckout(root);
  if (checkout?.root !== root || checkout.mainRoot === root) return "it is no linked worktree";
  // Dispatch wrote the hook's entries there.
  const ownFiles = Object.values(AGENTS).map(({ paths }) => paths.entryFiles[0]);
  return removeWorktree({ root, mainRoot: checkout.mainRoot, ownFiles }, options);
}
