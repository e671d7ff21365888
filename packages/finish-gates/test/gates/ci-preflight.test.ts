import { expect, test } from "vitest";
import { runGates } from "../../src/index.ts";
import { projectWith } from "../submit.ts";

test("a test that must pass has to exist, run and pass", async () => {
  const { workspace, options } = projectWith({
    task: `Rename \`test_gone\`.

These tests must pass:
- \`test_adds\`
- \`test_skipped\`
- \`test_negates\`
- \`test_in_comment\`
- test/a.test.mjs
- test/neg.test.mjs`,
    files: {
      "package.json": '{"scripts": {"test": "node --test"}}',
      "test/a.test.mjs": `import { test } from "node:test";
test("test_adds", () => {});
test.skip("test_skipped", () => {});
// test_in_comment`,
    },
  });
  const { gate_results } = await runGates(workspace, "task-1", options);
  expect(gate_results.ci_preflight).toMatchObject({
    result: "FAIL",
    details: [
      "The task says that test_skipped must pass, but it is skipped or expected to fail",
      "The task says that test_negates must pass, but there is no such test",
      "The task says that test/neg.test.mjs must pass, but there is no such test",
      "The task says that test_in_comment must pass, but ANU did not see it run",
    ],
  });
});
