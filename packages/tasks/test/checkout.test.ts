import { identifyProcess } from "@anu/processes";
import { makeFolder, makeRepository } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { expect, test } from "vitest";
import { taskOfCheckout } from "../src/checkout.ts";

test.each([
  [{ status: "running" }, "task-1"],
  [{ status: " RUNNING" }, "task-1"],
  [{ status: "running", ...identifyProcess() }, "task-1"],
  [{ status: "running", ...identifyProcess(), pid_started: "1" }, undefined],
  [{ status: "running", exited_at: "2026-05-03T09:00:00Z" }, undefined],
  [{ status: "completed" }, undefined],
  [{ status: 7 }, undefined],
])("the entry %j gives its work tree the task %s", (entry, id) => {
  const { root } = makeRepository();
  const tasks = Object.entries({ "task-1": { ...entry, project_root: root }, "task-2": null });
  expect(taskOfCheckout(workspaceAt(makeFolder()), tasks, root)).toBe(id);
});

test("a task in a worktree inside the checkout is not the checkout's", () => {
  const { root, git } = makeRepository();
  git("worktree", "add", "inner");
  const tasks = [["task-1", { status: "running", worktree: `${root}/inner` }]];
  const workspace = workspaceAt(makeFolder());
  expect(taskOfCheckout(workspace, tasks, root)).toBeUndefined();
  expect(taskOfCheckout(workspace, tasks, `${root}/inner`)).toBe("task-1");
});
