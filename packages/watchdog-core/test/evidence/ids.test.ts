import { expect, test } from "vitest";
import { idFinder } from "../../src/evidence/ids.ts";

const idsIn = idFinder(["task-23", "task-23.1", "task-2709+1", "fix", "fix-login", "작업-1", "7"]);

test.each([
  ["task-23.", ["task-23"]],
  ["Merge anu/task-23-parser", ["task-23"]],
  ["task-23의 후속", ["task-23"]],
  ["tasks/task-23.1.md, task-2709+1", ["task-23.1", "task-2709+1"]],
  ["fix-login and 작업-1을", ["fix-login", "작업-1"]],
  ["run 7", ["7"]],
  ["task-238 task-23.2 task-23-1 task-23b subtask-23 task-2709 prefix 1.7 task-7", []],
])("%j names %j", (text, ids) => {
  expect(idsIn(text)).toEqual(ids);
});
