import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HEADLESS } from "@anu/agent-hooks";
import { makeRepository, runBinary } from "@anu/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { mockAgent } from "../src/clients/mocked-agent.ts";

const TASK = `# Raise \`limit\` to 20

## affected_files
- Do not change: \`plans.js\`

## Verification
- \`grep -q 20 limit.js\`
`;

async function project() {
  const repository = makeRepository({
    "limit.js": "export const limit = 10;\n",
    "plans.js": "export const plans = [];\n",
    "task-1.md": TASK,
  });
  const { root } = repository;
  const agent = await mockAgent("claude");
  onTestFinished(agent.model.close);
  const anu = (...args) => runBinary("anu", args, { cwd: root, env: agent.env });
  await anu("init", "--agent", "claude", "--mode", "enforce");
  const dispatch = (...flags) =>
    anu(
      "dispatch",
      "task-1.md",
      "--json",
      ...flags,
      "--",
      ...HEADLESS.claude.command,
      "--allowedTools=Bash",
    );
  return { root, agent, anu, dispatch, memory: join(root, ".anu/memory") };
}

test("Claude Code, in its own worktree, is kept in scope and finishes only with proof", async () => {
  const { root, agent, anu, dispatch, memory } = await project();
  const report = (text) =>
    `mkdir -p ${memory}/reports && echo '${text}' > ${memory}/reports/task-1.md`;
  agent.script(
    { shell: "echo '// mine' >> plans.js" },
    { shell: report("I could not verify this.") },
    { shell: "anu finish task-1" },
    { shell: "echo 'export const limit = 20;' > limit.js" },
    { shell: report("3 passed in 0.1s") },
    { shell: "anu finish task-1" },
  );
  const result = JSON.parse((await dispatch("--worktree")).stdout);

  expect(result).toMatchObject({ owner: "claude", exit_code: 0, status: "completed" });
  for (const words of ["How to finish", "SCOPE", "l1_smoketest"])
    expect(agent.heard()).toContain(words);
  expect(readFileSync(join(result.project_root, "plans.js"), "utf8")).not.toContain("mine");
  expect(readFileSync(join(root, "limit.js"), "utf8")).toContain("10");
  expect(readdirSync(join(memory, "heartbeats"))).toEqual(["task-1.heartbeat"]);
  expect((await anu("task", "verify", "task-1")).exitCode).toBe(0);
});

test("Claude Code that stops early is reminded once, and then reported", async () => {
  const { agent, dispatch } = await project();
  const result = JSON.parse((await dispatch()).stdout);

  expect(agent.heard()).toMatch(/Stop hook.*anu task escalate/);
  expect(result).toMatchObject({
    exit_code: 0,
    status: "running",
    alarms: [{ task_id: "task-1" }],
  });
});
