import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { livenessOf } from "@anu/processes";
import {
  binaryPath,
  cleanEnvironment,
  makeRepository,
  runBinary,
  workspaceFiles,
} from "@anu/test-kit";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const TASK = "# Rename `FeatureGate`\n\n## Verification\n- `test -f src/gate.ts`\n";
const ENRICHED = `${TASK}\n## affected_files\n- \`src/gate.ts\`\n- \`src/use.ts\`\n\n## goal_assertions\n- \`test -f src/gate.ts\`\n`;
const WAITING_AGENT = ["--", "sleep", "60"];
const eventually = (check) => vi.waitFor(check, { timeout: 25_000, interval: 50 });

function project(config = {}) {
  const repository = makeRepository({
    ...workspaceFiles(config),
    "src/gate.ts": "export const FeatureGate = 1;",
    "src/use.ts": "FeatureGate;",
    "task-1.md": TASK,
  });
  const { root } = repository;
  const memory = (path) => join(root, ".anu/memory", path);
  const read = (path) => readFileSync(memory(path), "utf8");
  const tasks = () => JSON.parse(read("task-timers.json")).tasks;
  const dispatch = (...args) => runBinary("anu-dispatch", args, { cwd: root });
  const detach = async (...args) => {
    const started = await runBinary("anu", ["dispatch", "--detach", "--json", ...args], {
      cwd: root,
    });
    const result = JSON.parse(started.stdout);
    onTestFinished(async () => {
      const entry = () => tasks()[result.task_id];
      if (!entry().exited_at) process.kill(entry().pid, "SIGKILL");
      await eventually(() => expect(entry().exited_at).toBeDefined());
    });
    return result;
  };
  return { ...repository, memory, read, tasks, dispatch, detach };
}

describe("without an agent", () => {
  test("registering says what the task will be held to", async () => {
    const { stderr } = await project().dispatch("task-1.md", "--register");
    expect(stderr).toContain("must exit 0: test -f src/gate.ts");
  });

  test("it prints the enriched task, or its JSON, and records nothing", async () => {
    const { dispatch, memory } = project();
    expect(await dispatch("task-1.md")).toEqual({
      exitCode: 0,
      stdout: ENRICHED.trimEnd(),
      stderr: "",
    });
    expect(JSON.parse((await dispatch("task-1.md", "--json")).stdout)).toEqual({
      task_id: "task-1",
      affected_files: ["src/gate.ts", "src/use.ts"],
      goal_assertions: ["test -f src/gate.ts"],
      warnings: [],
    });
    expect(existsSync(memory(""))).toBe(false);
  });

  test.each(["utf8", "utf16le"])("--write keeps a Windows file's bytes in %s", async (encoding) => {
    const { dispatch, write, root } = project();
    const saved = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, encoding);
    write({ "task-1.md": saved(TASK) });
    await dispatch("task-1.md", "--write");
    expect(readFileSync(join(root, "task-1.md"))).toEqual(saved(ENRICHED));
  });
});

test.each([
  [[], "name a task file"],
  [["gone.md"], "gone.md: no such file"],
  [["task-1.md", "claude"], "put the agent after --"],
  [["task-1.md", "--detach"], "no agent to launch"],
  [["task-1.md", "--register", "--task-id", "../x"], "is not a task id"],
  [["task-1.md", "--", "sh", "-c", "echo {prompt}"], "run the task's text as code"],
  [["task-1.md", "--", "no-such-agent"], "no-such-agent: was not found"],
  [["task-1.md", "--", "./agent.sh"], "./agent.sh: was not found in /"],
  [["task-1.md", "--detach", "--", "no-such-agent"], "no-such-agent: was not found"],
])("%j is refused", async (args, message) => {
  expect(await project().dispatch(...args)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

describe("launching", () => {
  test("the agent gets the task and its environment, and the attempt is on record", async () => {
    const { root, read, tasks, git } = project();
    const script =
      'cat /dev/stdin; echo "$ANU_TASK_ID $ANU_OWNER $ANU_WORKSPACE [$ANU_ORCHESTRATOR_KEY]"; exit 3';
    const { stdout, exitCode } = await runBinary(
      "anu-dispatch",
      ["task-1.md", "--owner", "dev2", "--", "sh", "-c", script],
      { cwd: root, env: { ANU_ORCHESTRATOR_KEY: "dummy-key" } },
    );
    const handedOver = `${read("tasks/task-1.md")}task-1 dev2 ${root}/.anu []\n`;
    expect([exitCode, stdout.startsWith(handedOver), read("logs/task-1.log")]).toEqual([
      1,
      true,
      handedOver,
    ]);
    expect(handedOver).toContain(`${root}/.anu/memory/reports/task-1.md`);
    expect(handedOver).toContain("anu finish task-1");
    const start = { project_root: root, base: git("rev-parse", "HEAD") };
    expect(JSON.parse(read("snapshots/task-1.json"))).toMatchObject({ ...start, text: ENRICHED });
    expect(tasks()["task-1"]).toMatchObject({
      ...start,
      status: "running",
      pid_started: expect.any(String),
      boot_id: expect.any(String),
      exited_at: expect.any(String),
      exit_code: 3,
    });
  });

  test("-m makes up an id, and placeholders take the text as it is", async () => {
    const { dispatch, read, memory } = project();
    const agent = ["printf", "%s|%s", "{task_file}", "{prompt}"];
    const { stdout, stderr } = await dispatch("-m", "Say $& {task_file}", "--json", "--", ...agent);
    const file = `tasks/${JSON.parse(stdout).task_id}.md`;
    expect(stderr).toContain(`${memory(file)}|${read(file).trimEnd()}`);
    expect(read(file)).toMatch(/^Say \$& \{task_file\}\n/);
  });

  test("a detached agent's death raises an alarm with no watchdog, and its log holds no secret", async () => {
    const { detach, read, root, tasks } = project({
      notify: [
        { kind: "command", command: ["sh", "-c", "cat > alarm.tmp && mv alarm.tmp alarm.json"] },
      ],
    });
    const { pid } = await detach(
      "task-1.md",
      "--",
      "sh",
      "-c",
      "echo ghp_0123456789abcdef; exec sleep 60",
    );
    await eventually(() => expect(read("logs/task-1.log")).toBe("ghp_***\n"));
    process.kill(pid, "SIGKILL");
    await eventually(() =>
      expect(readFileSync(join(root, ".anu/alarm.json"), "utf8")).toContain("ghp_***"),
    );
    expect(tasks()["task-1"]).toMatchObject({ pid, exit_signal: "SIGKILL" });
  });

  test("an agent finds ANU's folder on its PATH, in view or detached", async () => {
    const { dispatch, read, tasks } = project();
    const agent = ["--", "sh", "-c", "command -v anu.cjs"];
    expect((await dispatch("task-1.md", ...agent)).stdout).toContain(binaryPath("anu"));
    await dispatch("task-1.md", "--task-id", "task-2", "--detach", ...agent);
    await eventually(() => expect(tasks()["task-2"].exit_code).toBe(0));
    expect(read("logs/task-2.log")).toContain(binaryPath("anu"));
  });

  test("an agent can open its output by name", async () => {
    const { dispatch, read } = project();
    const script = "echo out > /dev/stdout && echo err > /dev/stderr";
    const { stdout, stderr } = await dispatch("task-1.md", "--", "sh", "-c", script);
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^out$/m),
      expect.stringMatching(/^err$/m),
    ]);
    expect(read("logs/task-1.log").split("\n").sort()).toEqual(["", "err", "out"]);
  });

  test("an agent that goes on writing outlives its supervisor, and so does its masked log", async () => {
    const { dispatch, root, read, tasks, write } = project();
    const script =
      "until [ -f go ]; do sleep 0.1; done; seq 200000 && echo ghp_0123456789abcdef >&2 && touch finished";
    await dispatch("task-1.md", "--detach", "--", "sh", "-c", script);
    const { supervisor } = tasks()["task-1"];
    process.kill(supervisor.pid, "SIGKILL");
    await eventually(() => expect(livenessOf(supervisor)).toBe("dead"));
    write({ go: "" });
    await eventually(() => expect(existsSync(join(root, "finished"))).toBe(true));
    const numbers = Array.from({ length: 200_000 }, (_, index) => `${index + 1}\n`).join("");
    await eventually(() => expect(read("logs/task-1.log") === `${numbers}ghp_***\n`).toBe(true));
  });

  test("-m takes its id from front matter", async () => {
    const { stdout } = await project().dispatch("-m", "---\ntask_id: task-8\n---\nFix", "--json");
    expect(JSON.parse(stdout).task_id).toBe("task-8");
  });

  test("Ctrl-C ends the agent and its tools, and is no death", async () => {
    const { root, tasks, read } = project();
    const args = [
      binaryPath("anu-dispatch"),
      "task-1.md",
      "--",
      "sh",
      "-c",
      "sleep 60 & echo $!; wait",
    ];
    const child = spawn(process.execPath, args, { cwd: root, env: cleanEnvironment() });
    await once(child.stdout, "data");
    child.kill("SIGINT");
    await once(child, "exit");
    expect(tasks()["task-1"]).toMatchObject({ status: "cancelled" });
    await eventually(() =>
      expect(livenessOf({ pid: Number(read("logs/task-1.log")) })).toBe("dead"),
    );
  });

  test("a running task, or a second agent in its checkout, is refused; registering is not", async () => {
    const { detach, dispatch } = project();
    await detach("task-1.md", ...WAITING_AGENT);
    const [again, beside, registered] = await Promise.all([
      dispatch("task-1.md", "--worktree", "--", "true"),
      dispatch("-m", "Other", "--", "true"),
      dispatch("-m", "Other", "--register"),
    ]);
    expect(again.stderr).toContain("task-1 is already running");
    expect(beside.stderr).toContain("add --worktree");
    expect([again.exitCode, beside.exitCode, registered.exitCode]).toEqual([2, 2, 0]);
  });

  test("--worktree runs the setup and the agent on a branch, which a new attempt resumes", async () => {
    const { dispatch, root, git, read, tasks } = project({
      dispatch: { setup: "echo ready > setup.txt" },
    });
    const script = "cat setup.txt; git branch --show-current; git commit -q --allow-empty -m Work";
    await dispatch("task-1.md", "--worktree", "--", "sh", "-c", script);
    expect(read("logs/task-1.log")).toBe("ready\nanu/task-1\n");
    await dispatch("task-1.md", "--worktree", "--", "git", "log", "-1", "--format=%s");
    expect(read("logs/task-1.log")).toBe("Work\n");
    expect(tasks()["task-1"].project_root).toBe(`${root}.worktrees/task-1`);
    expect(JSON.parse(read("snapshots/task-1.json")).base).toBe(git("rev-parse", "HEAD"));
    expect(git("status", "--porcelain")).toBe("");
  });

  test("a worktree that will lack the installed packages is warned of, unless a setup runs", async () => {
    const warningsWith = async (dispatch) => {
      const site = project({ dispatch });
      site.write({ "node_modules/tape/index.js": "" });
      const { stdout } = await site.dispatch("task-1.md", "--worktree", "--register", "--json");
      return JSON.parse(stdout).warnings;
    };
    expect(await warningsWith({})).toEqual([expect.stringContaining("has no node_modules")]);
    expect(await warningsWith({ setup: "true" })).toEqual([]);
  });

  test("the first agent of a workspace can write its report from the shell", async () => {
    const { dispatch, read, memory } = project();
    await dispatch("task-1.md", "--", "sh", "-c", 'echo Tried > "$0"', memory("reports/task-1.md"));
    expect(read("reports/task-1.md")).toBe("Tried\n");
  });

  test("a setup that fails starts no agent, and leaves nothing running", async () => {
    const { dispatch, tasks } = project({ dispatch: { setup: "echo no network; exit 1" } });
    const { exitCode, stderr } = await dispatch("task-1.md", "--worktree", "--", "true");
    expect([exitCode, tasks()["task-1"].status]).toEqual([2, "failed"]);
    expect(stderr).toMatch(/dispatch.setup failed.*\nno network/);
  });
});

describe("attempts", () => {
  test("a new attempt sets the earlier one's files aside, and no other task's", async () => {
    const { dispatch, write, memory, read, tasks } = project();
    await dispatch("task-1.md", "--", "false");
    const first = read("tasks/task-1.md");
    const own = [
      "events/task-1.done",
      "events/task-1.fix-result-260101.json",
      "heartbeats/task-1.heartbeat",
      "reports/task-1.md",
      "reports/task-1-notes.md",
    ];
    const others = ["events/task-1.1.done", "events/task-10.done", "reports/task-10.md"];
    write(Object.fromEntries([...own, ...others].map((path) => [`.anu/memory/${path}`, ""])));

    await dispatch(".anu/memory/tasks/task-1.md", "--register");
    const [time] = readdirSync(memory("attempts/task-1"));
    const present = (folder) =>
      [...own, ...others].filter((path) => existsSync(memory(folder + path)));
    expect([present(""), present(`attempts/task-1/${time}/`)]).toEqual([others, own]);
    expect(Object.keys(tasks()["task-1"]).sort()).toEqual([
      "base",
      "owner",
      "project_root",
      "start_time",
      "status",
      "title",
    ]);
    expect(read("tasks/task-1.md")).toBe(first);
  });

  test("an agent cannot dispatch its own task anew", async () => {
    const again =
      "anu task escalate task-1 --reason x; anu dispatch -m Less --task-id task-1 --register";
    const { stderr } = await project().dispatch("task-1.md", "--", "sh", "-c", again);
    expect(stderr).toContain("its own agent cannot dispatch it again");
  });

  test("an earlier agent that died with its supervisor takes no blame for the next one", async () => {
    const { dispatch, read, tasks } = project();
    await dispatch("task-1.md", "--detach", ...WAITING_AGENT);
    const agent = tasks()["task-1"];
    process.kill(agent.supervisor.pid, "SIGKILL");
    process.kill(agent.pid, "SIGKILL");
    await eventually(() => expect(livenessOf(agent)).toBe("dead"));
    const task = "## Do not change\n- `src/use.ts`";
    const script =
      'echo >> src/use.ts; anu finish "$ANU_TASK_ID" --json > "$ANU_WORKSPACE/memory/out"';
    await dispatch("-m", task, "--", "sh", "-c", script);
    expect(JSON.parse(read("out")).gate_results.scope.result).toBe("FAIL");
  });

  test("a task that redoes another marks it", async () => {
    const { dispatch, read, memory } = project();
    const text = "## Background\nRework of task-9. Redo UTF-8 too.";
    await dispatch("-m", text, "--task-id", "task-12", "--register");
    expect(read("events/task-9.superseded_by")).toBe("task-12\n");
    expect(existsSync(memory("events/UTF-8.superseded_by"))).toBe(false);
  });

  test.each([[[]], [["--detach"]]])(
    "a launch %j marks the task that it redoes only if it starts",
    async (flags) => {
      const { dispatch, root, read, memory, tasks } = project();
      await dispatch("task-1.md", "--", "false");
      const redo = [
        "-m",
        "## Background\nTask-1 died. This redoes it.",
        "--task-id",
        "task-2",
        ...flags,
      ];
      await dispatch(...redo, "--", "no-such-agent");
      const { stdout } = await runBinary("anu", ["watchdog", "--json"], { cwd: root });
      expect(JSON.parse(stdout).tasks).toMatchObject([{ task_id: "task-1", verdict: "stalled" }]);
      expect(existsSync(memory("events/task-1.superseded_by"))).toBe(false);

      await dispatch(...redo, "--", "true");
      expect(read("events/task-1.superseded_by")).toBe("task-2\n");
      await eventually(() => expect(livenessOf(tasks()["task-2"].supervisor)).toBe("dead"));
    },
  );

  test("of several dispatches of one id at once, one wins", async () => {
    const { dispatch } = project();
    const runs = await Promise.all([1, 2, 3, 4].map(() => dispatch("task-1.md", "--register")));
    expect(runs.map(({ exitCode }) => exitCode).sort()).toEqual([0, 2, 2, 2]);
  });
});
