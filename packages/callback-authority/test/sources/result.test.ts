import { makeFolder } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { expect, test } from "vitest";
import { findResult } from "../../src/sources/result.ts";

const PLAIN = "task-5.result.json";
const DATED = "task-5.fix-result-260526.json";

test.each([
  [[PLAIN, DATED], undefined, PLAIN],
  [[DATED], undefined, DATED],
  [[PLAIN, DATED], `/elsewhere/${DATED}`, DATED],
  [[PLAIN], DATED, undefined],
  [[PLAIN, "task-6.result.json"], "task-6.result.json", PLAIN],
  [["task-5.1.fix-result-260526.json", "task-55.result.json"], undefined, undefined],
  [["task-5.independent_anu_reverify.result.json"], undefined, undefined],
])("among %j, with %s named, task-5's result is %s", (names, named, found) => {
  const files = Object.fromEntries(names.map((name) => [`memory/events/${name}`, "{}"]));
  const result = findResult(workspaceAt(makeFolder(files)), "task-5", named);
  expect(result?.path).toBe(found && `memory/events/${found}`);
});
