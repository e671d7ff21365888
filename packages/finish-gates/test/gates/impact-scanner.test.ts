import { expect, test } from "vitest";
import { runGates } from "../../src/index.ts";
import { projectWith } from "../submit.ts";

const users = [..."abcdef"].map((name) => [
  `src/users/${name}.ts`,
  'import { total } from "../total";\ntotal();',
]);
const files = { "src/total.ts": "export function total() {}", ...Object.fromEntries(users) };

test.each([
  ["", "FAIL"],
  ["- `src/users/a.ts`: is never run", "WARN"],
  ["- src/users/**: these are never run", "PASS"],
  ["- src/users/**", "FAIL"],
])("six unchanged users, with %j reviewed, would be %s", async (reviewed, outcome) => {
  const { workspace, options, write } = projectWith({
    files,
    report: `## impact_reviewed\n${reviewed}`,
  });
  write({ "src/total.ts": "export function total(tax: number) {}" });
  const { gate_results } = await runGates(workspace, "task-1", options);
  expect(gate_results.impact_scanner.would_be).toBe(outcome);
});

test("users that a new signature still fits only warn", async () => {
  const { workspace, options, write } = projectWith({ files, report: "Done." });
  write({ "src/total.ts": "export function total(tax?: number) {}" });
  const { gate_results } = await runGates(workspace, "task-1", options);
  expect(gate_results.impact_scanner.would_be).toBe("WARN");
});
