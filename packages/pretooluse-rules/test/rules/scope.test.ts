import { expect, test } from "vitest";
import { makeProject } from "../project.ts";

const { matched } = makeProject({}, { "src/api/legacy/a.ts": "" });
const scope = {
  paths: ["src/api/**"],
  forbidden_paths: ["src/api/legacy/**", "src/api/v2/generated"],
  merge_policy: "no_merge",
};
const task = { id: "task-1", scope };

test.each([
  "rm -rf src/api",
  "rm -rf src/api/*",
  "mv src/api /tmp/api",
  "chmod -x README.md src/api/a.sh",
  "tar czf out.tgz src",
  "git merge origin/other",
])("%s leaves the task's scope", (command) => {
  expect(matched(command, { task })).toEqual(["SCOPE"]);
});

test.each([
  "rm -rf src/api/v2",
  "cp -r /tmp/generated/. src/api",
  "find . -name '*.pyc' -delete",
  "curl -sO --output-dir /tmp https://example.com/a.json",
  "echo plan > ~/.claude/plans/a.md",
  "git merge origin/feature",
  "git merge FETCH_HEAD",
])("%s stays within it", (command) => {
  expect(matched(command, { task })).toEqual([]);
});
