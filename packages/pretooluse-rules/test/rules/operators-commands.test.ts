import { expect, test } from "vitest";
import { makeProject } from "../project.ts";

const { matched } = makeProject();
const task = { id: "task-1" };

test.each(["anu task land task-1 --yes", "npx anu task retry task-2", "anu task stop task-2"])(
  "%s is not for an agent with a task",
  (command) => {
    expect(matched(command, { task })).toEqual(["SELF-PROTECT"]);
    expect(matched(command)).toEqual([]);
  },
);

test("an agent with a task may read a log", () => {
  expect(matched("anu task logs task-2", { task })).toEqual([]);
});
