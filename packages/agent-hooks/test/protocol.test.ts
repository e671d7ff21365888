import { describe, expect, test } from "vitest";
import { AGENT_NAMES, AGENTS } from "../src/hook.ts";

const shell = (command, background = false) => ({ kind: "shell", command, background });
const read = (...paths) => ({ kind: "read", paths });
const write = (...paths) => ({ kind: "write", paths });
const other = { kind: "other" };
const PATCH = [
  "*** Begin Patch",
  "*** Add File: a b.ts",
  "+*** Delete File: quoted.ts",
  "*** Update File: c.ts\r",
  "*** Move to: d.ts",
  "*** Delete File: e.ts",
  "*** End Patch",
].join("\n");

describe("reading a payload", () => {
  test.each([
    ["claude", "Bash", { command: "ls" }, shell("ls")],
    ["claude", "Bash", { command: "ls", run_in_background: true }, shell("ls", true)],
    ["claude", "Bash", { command: 7 }, other],
    ["claude", "Monitor", { command: "ls" }, shell("ls", true)],
    ["claude", "Write", { file_path: "/a" }, write("/a")],
    ["claude", "Edit", { file_path: "/a" }, write("/a")],
    ["claude", "MultiEdit", { file_path: "/a" }, write("/a")],
    ["claude", "NotebookEdit", { notebook_path: "/a" }, write("/a")],
    ["claude", "Read", { file_path: "/a" }, read("/a")],
    ["claude", "Grep", { path: ".env", output_mode: "content" }, read(".env")],
    ["claude", "Grep", { glob: ".env", output_mode: "content" }, read("./.env")],
    ["claude", "Grep", { path: ".env" }, other],
    ["claude", "mcp__db__query", { command: "ls" }, other],
    ["codex", "Bash", { command: "ls" }, shell("ls")],
    ["codex", "shell", { command: ["bash", "-lc", "a; b"] }, shell("a; b")],
    ["codex", "shell", { command: ["echo", "a; b"] }, shell("echo 'a; b'")],
    ["codex", "exec_command", { cmd: "ls", workdir: "src" }, { ...shell("ls"), cwd: "/p/src" }],
    ["codex", "apply_patch", { command: PATCH }, write("a b.ts", "c.ts", "d.ts", "e.ts")],
    ["gemini", "run_shell_command", { command: "ls", is_background: true }, shell("ls", true)],
    [
      "gemini",
      "run_shell_command",
      { command: "ls", dir_path: "/q" },
      { ...shell("ls"), cwd: "/q" },
    ],
    ["gemini", "write_file", { file_path: "a" }, write("a")],
    ["gemini", "replace", { file_path: "a" }, write("a")],
    ["gemini", "read_file", { file_path: "a" }, read("a")],
    ["gemini", "read_many_files", { include: ["a", "b"] }, read("a", "b")],
    ["gemini", "grep_search", { include_pattern: ".env" }, read(".", "./.env")],
  ])("%s: %s %j", (agent, tool, input, action) => {
    const payload = { cwd: "/p", session_id: "s", tool_name: tool, tool_input: input, new: 1 };
    expect(AGENTS[agent].readEvent(payload)).toEqual({
      kind: "tool",
      call: { tool, cwd: "/p", sessionId: "s", ...action },
    });
  });

  test("Claude Code's stop says whether it was reminded and whether it waits", () => {
    const payload = { hook_event_name: "Stop", cwd: "/p", background_tasks: [{ id: "b1" }] };
    expect(AGENTS.claude.readEvent(payload)).toEqual({
      kind: "stop",
      cwd: "/p",
      alreadyReminded: false,
      waitsOnBackground: true,
    });
  });

  test.each([null, 3, [], {}, { hook_event_name: "PostToolUse", tool_name: "Bash" }])(
    "%j is no event",
    (payload) => {
      for (const name of AGENT_NAMES) expect(AGENTS[name].readEvent(payload)).toBeUndefined();
    },
  );
});

describe("answering", () => {
  const specific = (fields) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } });
  const deny = specific({ permissionDecision: "deny", permissionDecisionReason: "why" });
  test.each([
    ["claude", "refuse", deny],
    ["claude", "ask", specific({ permissionDecision: "ask", permissionDecisionReason: "why" })],
    ["claude", "warn", specific({ additionalContext: "why" })],
    ["claude", "remind", { decision: "block", reason: "why" }],
    ["codex", "refuse", deny],
    ["codex", "ask", deny],
    ["gemini", "refuse", { decision: "deny", reason: "why" }],
    ["gemini", "ask", { decision: "deny", reason: "why" }],
    ["gemini", "warn", { systemMessage: "why" }],
  ])("%s: %s", (agent, kind, expected) => {
    const text = AGENTS[agent].answer({ decision: { kind, reason: "why" } });
    expect(JSON.parse(text)).toEqual(expected);
  });

  test.each(AGENT_NAMES)("%s hears nothing, or a notice alone", (agent) => {
    expect(AGENTS[agent].answer({})).toBe("");
    expect(JSON.parse(AGENTS[agent].answer({ notice: "hi" }))).toEqual({ systemMessage: "hi" });
  });
});

test.each(AGENT_NAMES)("%s reads its own sample payload", (name) => {
  const call = { cwd: "/app", command: "ls", sessionId: "s" };
  expect(AGENTS[name].readEvent(AGENTS[name].samplePayload(call))).toMatchObject({ call });
});
