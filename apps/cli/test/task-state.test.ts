import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  binaryPath,
  cleanEnvironment,
  makeFolder,
  makeRepository,
  runBinary,
  workspaceFiles,
} from "@anu/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";

const taskForbidding = (path) => `# Tidy up\n\n## allowed_resources\n- forbidden_paths: ${path}\n`;

function project() {
  const repository = makeRepository({
    ...workspaceFiles({ hook: { mode: "enforce" } }),
    "task-1.md": taskForbidding("plans.txt"),
    "task-2.md": taskForbidding("prices.txt"),
    "plans.txt": "plans",
    "prices.txt": "prices",
  });
  const { root } = repository;
  const memory = (path) => join(root, ".anu/memory", path);
  const anu = (...args) => runBinary("anu", args, { cwd: root });
  const json = async (...args) => JSON.parse((await anu(...args, "--json")).stdout);
  /** What the hook tells a session with no ANU_TASK_ID that edits a file. */
  const edit = async (file) => {
    const call = { tool_name: "Write", tool_input: { file_path: join(root, file) }, cwd: root };
    return (await runBinary("anu-hook", [], { cwd: root, input: JSON.stringify(call) })).stdout;
  };
  const finish = (id) => {
    repository.write({
      [`${id}.txt`]: "work",
      [`.anu/memory/reports/${id}.md`]: "Ran pytest: 3 passed in 0.1s",
    });
    return json("finish", id);
  };
  const entries = () => JSON.parse(readFileSync(memory("task-timers.json"), "utf8")).tasks;
  return { ...repository, memory, anu, json, edit, finish, entries };
}

test("another session's call does not bring a dead task back to life", async () => {
  const { anu, json, edit } = project();
  expect((await anu("dispatch", "task-1.md", "--", "false")).stdout).toContain("ALARM");
  expect(await edit("plans.txt")).toBe("");
  expect(await json("watchdog")).toMatchObject({ tasks: [{ verdict: "stalled" }], alarms: [] });
});

test.each([[["--", "false"]], [["--register"]]])(
  "once acknowledged, a task dispatched with %j holds nothing and can be pruned",
  async (how) => {
    const { anu, json, edit, memory, write, finish } = project();
    await anu("dispatch", "task-1.md", ...how);
    await anu("task", "ack", "task-1");
    expect(await edit("plans.txt")).toBe("");

    await anu("dispatch", "task-2.md", "--register");
    expect(await edit("prices.txt")).toContain("SCOPE");
    expect(existsSync(memory("heartbeats/task-2.heartbeat"))).toBe(true);
    write({ "prices.txt": "changed" });
    expect((await finish("task-2")).gate_results.scope.result).toBe("FAIL");
    expect((await json("prune", "--days", "0")).task_ids).toEqual(["task-1"]);
  },
);

test.each([
  ["dies", ["sh", "-c", "echo x >> plans.txt; exit 1"]],
  ["commits and dies", ["sh", "-c", "echo x >> plans.txt; git commit -qam x; exit 1"]],
  ["dies with its supervisor", ["sh", "-c", "echo x >> plans.txt; kill -9 $PPID"]],
])("a later attempt answers for the forbidden edit of one that %s", async (_, agent) => {
  const { anu, finish, git } = project();
  const first = git("rev-parse", "HEAD");
  await anu("dispatch", "task-1.md", "--", ...agent);
  await anu("dispatch", "task-1.md", "--", "no-such-agent");
  await anu("dispatch", "task-1.md", "--", "true");
  expect((await finish("task-1")).gate_results.scope).toMatchObject({
    result: "FAIL",
    details: ["plans.txt is forbidden by plans.txt"],
  });
  expect((await anu("task", "verify", "task-1")).exitCode).toBe(1);

  git("checkout", first, "--", "plans.txt");
  expect((await finish("task-1")).done).toBe(true);
});

test.each(["false", "no-such-agent"])(
  "after the agent %s, the next attempt does not answer for the operator's edit",
  async (agent) => {
    const { anu, finish, commit } = project();
    await anu("dispatch", "task-1.md", "--", agent);
    commit({ "plans.txt": "mended by the operator" });
    await anu("dispatch", "task-1.md", "--", "true");
    expect((await finish("task-1")).gate_results.scope.result).toBe("PASS");
  },
);

test("a task finishes though its snapshot has a setting of another release", async () => {
  const { anu, finish, memory } = project();
  await anu("dispatch", "task-1.md", "--register");
  const snapshot = JSON.parse(readFileSync(memory("snapshots/task-1.json"), "utf8"));
  snapshot.config.gates.scope.later_setting = true;
  writeFileSync(memory("snapshots/task-1.json"), JSON.stringify(snapshot));
  expect((await finish("task-1")).done).toBe(true);
});

/** Stops the process at the worst moment: it has drafted the registry, and is about to replace it. */
const FREEZE = `
const fs = require("node:fs");
const { renameSync } = fs;
let isFirst = true;
fs.renameSync = (from, to) => {
  if (isFirst && to.endsWith("task-timers.json")) {
    isFirst = false;
    fs.writeSync(2, "frozen");
    process.kill(process.pid, "SIGSTOP");
  }
  renameSync(from, to);
};`;

test("a dispatch that was frozen while it held the lock loses no other task", async () => {
  const { root, anu, entries } = project();
  const preload = join(makeFolder({ "freeze.cjs": FREEZE }), "freeze.cjs");
  const args = ["--require", preload, binaryPath("anu"), "dispatch", "task-1.md", "--register"];
  const frozen = spawn(process.execPath, args, { cwd: root, env: cleanEnvironment() });
  onTestFinished(() => frozen.kill("SIGKILL"));
  let said = "";
  frozen.stderr.on("data", (text) => (said += text));
  await vi.waitFor(() => expect(said).toContain("frozen"), { timeout: 60_000 });

  expect((await anu("dispatch", "task-2.md", "--register")).exitCode).toBe(0);
  frozen.kill("SIGCONT");
  expect(await once(frozen, "exit")).toEqual([0, null]);
  expect(Object.keys(entries())).toEqual(["task-2", "task-1"]);
});

test("a lock that is dated in the future holds up no dispatch", async () => {
  const { anu, memory } = project();
  const tomorrow = new Date(Date.now() + 86_400_000);
  mkdirSync(memory("task-timers.json.lock"), { recursive: true });
  utimesSync(memory("task-timers.json.lock"), tomorrow, tomorrow);
  expect((await anu("dispatch", "task-1.md", "--register")).exitCode).toBe(0);
});
