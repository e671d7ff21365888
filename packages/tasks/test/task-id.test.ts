import { expect, test } from "vitest";
import { isTaskId } from "../src/index.ts";

test("a task id cannot leave its folder", () => {
  const good = ["task-2389", "task-554.1", "task-2709+1", "SURINP-999", "작업-1"];
  const bad = ["", "..", "../a", "a/b", "a\\b", ".hidden", "-f", "a b", "a\n", "__proto__"];
  expect([...good, ...bad].filter(isTaskId)).toEqual(good);
});
