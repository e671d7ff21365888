import { expect, test } from "vitest";
import { makeProject } from "../project.ts";

const project = makeProject();
project.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable");
const task = { id: "task-1", scope: { forbidden_paths: [], merge_policy: "no_merge" } };

test.each(["main", "master", "trunk", "develop", "stable"])("%s is a default branch", (name) => {
  expect(project.matched(`git push -f origin ${name}`)).toEqual(["FORCE-PUSH"]);
  expect(project.matched(`git merge origin/${name}`, { task })).toEqual([]);
});

test("a branch that only begins like one is not", () => {
  expect(project.matched("git push -f origin develop-ui")).toEqual([]);
  expect(project.matched("git merge origin/develop-ui", { task })).toEqual(["SCOPE"]);
});
