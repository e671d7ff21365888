import { identifyProcess } from "@anu/processes";
import { makeFolder } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { expect, test } from "vitest";
import { readWorkers, whileWorkingOn } from "../src/records/worker.ts";

test("a worker is on record for its own task, until its work ends or fails", async () => {
  const workspace = workspaceAt(makeFolder());
  const work = whileWorkingOn(workspace, "task-5.1", "finish-task", async () => {
    expect(["task-5.1", "task-5"].map(readWorkers(workspace))).toEqual([
      [{ schema: "anu.worker.v1", task_id: "task-5.1", role: "finish-task", ...identifyProcess() }],
      [],
    ]);
    throw new Error("a gate crashed");
  });
  await expect(work).rejects.toThrow("a gate crashed");
  expect(readWorkers(workspace)("task-5.1")).toEqual([]);
});
