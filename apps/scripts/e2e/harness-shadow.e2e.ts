import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeRepository, runBinary } from "@anu/test-kit";
import { expect, test } from "vitest";
import { mockAgent } from "../src/clients/mocked-agent.ts";

const ANSWER = `## Blockers
| ID | Location | Summary |
|---|---|---|
| B-BL1 | src/share.js:1 | share divides by zero when nobody came |

## Advisories
none`;

test("the real Claude Code gives a baseline, with the harness off and no subagents", async () => {
  const project = makeRepository({
    "CLAUDE.md": "Money is in cents.",
    "docs/SHOP-12-dev-guide.md": "Split the bill.",
  });
  project.write({
    "src/share.js": "export const share = (bill, guests) => bill / guests;\n",
    ".claude/settings.local.json": JSON.stringify({ env: { HARNESS_MODE: "auto" } }),
  });
  const agent = await mockAgent(
    "claude",
    { shell: 'echo "mode is $HARNESS_MODE"' },
    { text: ANSWER },
  );

  const args = ["baseline", "SHOP-12", "--json", "--", "claude", "-p", "--allowedTools=Bash"];
  const { stdout, stderr } = await runBinary("anu-harness-shadow", args, {
    cwd: project.root,
    env: agent.env,
  });
  agent.model.close();

  const result = JSON.parse(stdout);
  expect(result, stderr).toMatchObject({ blockers: 1, advisories: 0, tokens: 240, warnings: [] });
  expect(result.duration_seconds).toBeGreaterThan(0);
  expect(readFileSync(join(project.root, result.verdict), "utf8")).toMatch(
    /Duration\*\*: \d.*s\n.*Tokens \(approx\)\*\*: 240\n[\s\S]*share divides by zero/,
  );
  for (const text of ["Money is in cents.", "Split the bill.", "bill / guests", "mode is off"]) {
    expect(agent.heard()).toContain(text);
  }
  const tools = JSON.parse(agent.heard()).tools.map(({ name }) => name);
  expect(tools.filter((name) => ["Read", "Agent", "Task"].includes(name))).toEqual(["Read"]);
});
