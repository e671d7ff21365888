import { readFileSync } from "node:fs";
import { defaultConfig } from "@anu/gate-config";
import { scopeMatcher } from "@anu/tasks/scope";
import { makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { enrichTask } from "../../src/index.ts";

const { root } = makeRepository({
  "package.json": '{"scripts": {"test": "vitest run", "check": "biome check"}}',
  "src/total.ts": "export function invoiceTotal() {}",
  "migrations/001.sql": "",
});
const enrich = (text) => enrichTask({ id: "task-1", text }, { root }, defaultConfig());

/** Model-labelled tasks. */
const cases = readFileSync(new URL("../cases/tasks.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$why", async ({ task: text, assertions, files, forbidden }) => {
  const once = await enrich(text);
  expect(once.task.goal_assertions).toEqual(assertions);
  expect(once.task.affected_files).toEqual(expect.arrayContaining(files));
  const judge = scopeMatcher(once.task.scope, { taskId: "task-1", projectRoot: root });
  for (const path of forbidden) expect(judge(path).kind).toBe("forbidden");
  expect((await enrich(once.text)).text).toBe(once.text);
});

const step = (title, command, outcome) =>
  `- [ ] **Step 1: ${title}**\n\nRun: \`${command}\`\nExpected: ${outcome}\n\n`;
const RED = step("Run it", "./mvnw test -Dtest=A", "2 fail, 5 pass");
const GREEN = step("Run it again", "./mvnw test -Dtest=A", "PASS");

test.each([
  [RED + GREEN, ["./mvnw test -Dtest=A"]],
  [GREEN + RED, []],
  [step("Run it", `cd ${root}/src && pytest`, "PASS"), ["cd src && pytest"]],
  ["## Testing\n- Unit:\n  ```sh\n  cd web\n  npm test\n  ```", ["cd web && npm test"]],
  [step("Verify that they fail", "npm test", "the old ones pass"), []],
  [step("Run it", "cargo test", "compile error"), []],
  [step("Verify it", "./mvnw spring-boot:run", "it starts"), []],
  [step("Start it", "npm run dev", "ready") + step("Verify", "curl localhost:1", "200"), []],
  [step("Verify it", "grep -c round src/total.ts", "1"), ["grep -c round src/total.ts"]],
  [step("Look at it", "cat src/total.ts", "the old code"), []],
  ["Round half up, then run `npm test`.", ["npm test"]],
  ["When I run `npm test`, it is slow. CI has `npm run check` too.", []],
  ["Add a script, e.g. `npm run test:unit`, and make sure that it passes.", []],
  ["# Fix\n## Usage\nRun `npm test`.\n## Implementation Notes\n`cargo test` passes.", []],
  [
    "<!-- SECTION:NOTES:BEGIN -->\n## Verification\n`npm test` passes\n<!-- SECTION:NOTES:END -->",
    [],
  ],
  [
    "## Plan\n1. Verify: npx tsc --noEmit, npm run check, full npm test.",
    ["npx tsc --noEmit", "npm run check", "npm test"],
  ],
  ["**Stage 2 검증**: `cargo clippy` 경고 없음, cargo test가 통과", ["cargo clippy", "cargo test"]],
])("%j is held to %j", async (text, assertions) => {
  expect((await enrich(text)).task.goal_assertions).toEqual(assertions);
});
