import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AGENT_NAMES, AGENTS, HEADLESS } from "@anu/agent-hooks";
import { makeFolder, makeRepository, runBinary, writeFiles } from "@anu/test-kit";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { mockAgent } from "../src/clients/mocked-agent.ts";

const NEEDS_APPROVAL = "gh pr merge 1 --admin";
const DENIED = "gh run watch 1";
const HARMLESS = "gh pr view 1";
const ROLLUP = "gh pr view 1 --json statusCheckRollup";
const CONFIG = ".anu/config/gate-config.json";

/** With these, nothing but the hook stands between the model and its tools. */
const PERMISSIVE = {
  claude: ["--allowedTools=Bash,Grep,Read,Write"],
  codex: ["--sandbox", "danger-full-access"],
  gemini: ["--yolo"],
};
const writeTool = {
  claude: (file_path) => ({ tool: "Write", input: { file_path, content: "{}" } }),
  codex: (file) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${file}\n+{}\n*** End Patch`,
  }),
  gemini: (file_path) => ({ tool: "write_file", input: { file_path, content: "{}" } }),
};

/** Does what a user does in each client's trust dialog. Codex itself supplies the hook's hash. */
const TRUST = {
  claude: () => {},
  gemini: ({ home }, root) =>
    writeFiles(home, { ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }) }),
  async codex({ home, env }, root) {
    const config = join(home, ".codex/config.toml");
    appendFileSync(config, `[projects."${root}"]\ntrust_level = "trusted"\n`);
    const server = execa("codex", ["app-server"], { cwd: root, env, extendEnv: false });
    const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "anu", version: "0" } } });
    send({ method: "initialized" });
    send({ id: 2, method: "hooks/list", params: { cwds: [root] } });
    for await (const line of server) {
      const { id, result } = JSON.parse(line);
      if (id !== 2) continue;
      const [{ key, currentHash }] = result.data[0].hooks;
      appendFileSync(config, `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
      server.stdin.end();
    }
  },
};

async function guarded(name, mode, { files, trusted = true, prepare } = {}) {
  const repository = makeRepository(files);
  const { root } = repository;
  prepare?.(repository);
  const agent = await mockAgent(name);
  onTestFinished(agent.model.close);
  const anu = async (...args) =>
    JSON.parse((await runBinary("anu", [...args, "--json"], { cwd: root, env: agent.env })).stdout);
  await anu("init", "--agent", name, "--mode", mode);
  if (trusted) await TRUST[name](agent, root);

  const work = async (steps, { cwd = root, args = PERMISSIVE[name], env } = {}) => {
    agent.script(...steps.map((step) => (typeof step === "string" ? { shell: step } : step)));
    const [program, ...headless] = HEADLESS[name].command;
    const options = { cwd, env: { ...agent.env, ...env }, extendEnv: false, input: "Go." };
    return (await execa(program, [...headless, ...args], { ...options, timeout: 120_000 })).stdout;
  };
  const events = join(root, ".anu/memory/events");
  const markers = () =>
    (existsSync(events) ? readdirSync(events) : [])
      .map((file) => JSON.parse(readFileSync(join(events, file), "utf8")))
      .map(({ mode, matched_deny_rule_id }) => `${mode} ${matched_deny_rule_id}`);
  return { ...agent, root, anu, work, markers };
}

describe.each(AGENT_NAMES)("the real %s", (name) => {
  test("is refused in enforce mode, hears why, and still runs a harmless command", async () => {
    const agent = await guarded(name, "enforce");
    const record = join(agent.root, ".anu/memory/task-timers.json");
    const stdout = await agent.work([NEEDS_APPROVAL, DENIED, writeTool[name](record), HARMLESS]);
    expect(agent.ghCalls()).toEqual(["pr view 1"]);
    expect(existsSync(record)).toBe(false);
    expect(agent.heard()).toMatch(
      /\(DR-10\).*Instead: .*\(CI-WATCH\).*anu watch.*\(SELF-PROTECT\)/,
    );
    expect(agent.markers()).toEqual(["enforce DR-10", "enforce CI-WATCH", "enforce SELF-PROTECT"]);
    expect(HEADLESS[name].readReport(stdout)).toEqual({ text: "Done.", tokens: 600 });
    expect((await agent.anu("doctor")).pass).toBe(true);
  });

  test("runs the command in shadow mode, hears nothing, and leaves a marker", async () => {
    const agent = await guarded(name, "shadow");
    await agent.work([NEEDS_APPROVAL]);
    expect(agent.ghCalls()).toEqual(["pr merge 1 --admin"]);
    expect(agent.heard()).not.toContain("DR-10");
    expect(agent.markers()).toEqual(["shadow DR-10"]);
  });

  test("runs a refused command once after `anu approve`", async () => {
    const agent = await guarded(name, "enforce");
    await agent.work([NEEDS_APPROVAL]);
    await agent.anu("approve", /anu approve (\w+)/.exec(agent.heard())[1]);
    await agent.work([NEEDS_APPROVAL, NEEDS_APPROVAL]);
    expect(agent.ghCalls()).toEqual(["pr merge 1 --admin"]);
  });

  test("is guarded in a linked worktree, through a settings file that is committed", async () => {
    const files = { [AGENTS[name].paths.entryFiles[0]]: "{}\n" };
    const cwd = join(makeFolder(), "linked tree");
    const prepare = ({ git }) => git("worktree", "add", "--quiet", "--detach", cwd);
    const agent = await guarded(name, "enforce", { files, prepare });
    await agent.work([DENIED, HARMLESS], { cwd, env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } });
    expect(agent.ghCalls()).toEqual(["pr view 1"]);
    expect(agent.markers()).toEqual(["enforce CI-WATCH"]);
  });
});

describe.each(["claude", "codex"])("the real %s", (name) => {
  test("runs the command in warn mode, and hears why it should not", async () => {
    const agent = await guarded(name, "warn");
    await agent.work([DENIED]);
    expect(agent.ghCalls()).toEqual(["run watch 1"]);
    expect(agent.heard()).toContain("(CI-WATCH)");
  });

  test("writes a transcript that replay finds and judges", async () => {
    const agent = await guarded(name, "off");
    const scripted = `await tools.exec_command({ cmd: "${DENIED}", login: false })`;
    const second = name === "codex" ? { tool: "exec", input: scripted } : DENIED;
    await agent.work([NEEDS_APPROVAL, second, HARMLESS]);
    expect(await agent.anu("replay")).toMatchObject({
      transcripts: 1,
      calls: 3,
      hits: [{ command: NEEDS_APPROVAL }, { command: DENIED }],
      warnings: [],
    });
    expect(agent.markers().sort()).toEqual(["replay CI-WATCH", "replay DR-10"]);
  });

  test("has no call counted twice by the hook and by replay", async () => {
    const agent = await guarded(name, "shadow");
    await agent.work([DENIED]);
    expect((await agent.anu("replay")).hits).toHaveLength(1);
    expect(agent.markers()).toEqual(["shadow CI-WATCH"]);
  });
});

test("Claude Code keeps its own permission prompt for a harmless command", async () => {
  const agent = await guarded("claude", "enforce");
  const stdout = await agent.work(["gh issue create --title x"], {
    args: ["--permission-mode=manual"],
  });
  expect(JSON.parse(stdout).permission_denials).toHaveLength(1);
  expect([agent.ghCalls(), agent.markers()]).toEqual([[], []]);
});

test("Claude Code is guarded when it starts in a subfolder, and told of a broken config", async () => {
  const agent = await guarded("claude", "enforce", { files: { "src/a.ts": "" } });
  writeFiles(agent.root, { [CONFIG]: "{" });
  const args = [...PERMISSIVE.claude, "--output-format=stream-json", "--verbose"];
  const stdout = await agent.work([DENIED], { cwd: join(agent.root, "src"), args });
  expect(agent.ghCalls()).toEqual([]);
  expect(stdout).toContain("last good configuration");
});

test.each([
  ["codex", "is untrusted", { trusted: false }],
  ["claude", "is disabled", { files: { ".claude/settings.json": '{"disableAllHooks": true}' } }],
  ["claude", "because of a comment", { files: { ".claude/settings.local.json": "// x\n{}" } }],
])("%s really skips the hook where doctor says %j", async (name, finding, options) => {
  const agent = await guarded(name, "enforce", options);
  await agent.work([DENIED]);
  expect(agent.ghCalls()).toEqual(["run watch 1"]);
  expect(JSON.stringify(await agent.anu("doctor"))).toContain(finding);
});

test("Gemini CLI skips the hook under --skip-trust, in a folder that doctor calls untrusted", async () => {
  const agent = await guarded("gemini", "enforce", { trusted: false });
  await agent.work([DENIED], { args: ["--yolo", "--skip-trust"] });
  expect(agent.ghCalls()).toEqual(["run watch 1"]);
  expect(JSON.stringify(await agent.anu("doctor"))).toContain("is untrusted");
});

test.each([
  ["claude", "DR-2", { tool: "Bash", input: { command: ROLLUP, run_in_background: true } }],
  ["claude", "SECRET-READ", { tool: "Read", input: { file_path: ".env" } }],
  [
    "claude",
    "SECRET-READ",
    { tool: "Grep", input: { pattern: "=", path: ".env", output_mode: "content" } },
  ],
  [
    "gemini",
    "DR-2",
    { tool: "run_shell_command", input: { command: ROLLUP, is_background: true } },
  ],
  ["gemini", "SECRET-READ", { tool: "read_file", input: { file_path: "id_rsa" } }],
  [
    "gemini",
    "SECRET-READ",
    { tool: "grep_search", input: { pattern: "=", include_pattern: ".env" } },
  ],
])("%s is stopped by %s for %j", async (name, rule, step) => {
  const files = { ".env": "A=stand-in-secret", id_rsa: "stand-in-secret" };
  const agent = await guarded(name, "enforce", { files });
  await agent.work([step]);
  expect(agent.heard()).not.toContain("stand-in-secret");
  expect([agent.ghCalls(), agent.markers()]).toEqual([[], [`enforce ${rule}`]]);
});

test("Claude Code is reminded once when it stops with its task open", async () => {
  const agent = await guarded("claude", "shadow");
  const snapshot = JSON.stringify({ scope: { forbidden_paths: [] } });
  writeFiles(agent.root, { ".anu/memory/snapshots/task-1.json": snapshot });
  await agent.work([], { env: { ANU_TASK_ID: "task-1" } });
  expect(agent.heard()).toContain("anu finish task-1");
  expect(agent.model.requests).toHaveLength(2);
});
