import { utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { expect, test } from "vitest";
import { findReport } from "../src/files/reports.ts";

test.each([
  [["reports/task-2.md"], "task-2.md"],
  [["reports/task-2-rounding.md"], "task-2-rounding.md"],
  [["reports/task-2.md", "reports/task-2-second-try.md"], "task-2-second-try.md"],
  [["reports/task-23.md", "reports/task-2.1.md", "reports/task-2-notes.txt"], undefined],
  [["tasks/task-2-b.md", "reports/task-2-b.md", "reports/task-2-b-notes.md"], undefined],
  [[], undefined],
])("among %j, written in that order, the report of task-2 is %s", (paths, expected) => {
  const root = makeFolder(Object.fromEntries(paths.map((path) => [`memory/${path}`, ""])));
  for (const [age, path] of paths.entries()) utimesSync(join(root, "memory", path), age, age);
  const found = findReport(workspaceAt(root), "task-2");
  expect(found && basename(found)).toBe(expected);
});
