import { makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { taskOfCheckout } from "../src/checkout-task.ts";

test.each([
  ["running", "task-1"],
  [" RUNNING", "task-1"],
  ["completed", undefined],
  [7, undefined],
])("an entry with the status %j gives its work tree the task %s", (status, id) => {
  const { root } = makeRepository();
  const tasks = Object.entries({ "task-1": { status, project_root: root }, "task-2": null });
  expect(taskOfCheckout(tasks, root)).toBe(id);
});
