import { join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { findTranscripts, readTranscript, transcriptsAt } from "../../src/index.ts";

async function read(...lines) {
  const text = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  const file = join(makeFolder({ "t.jsonl": `\uFEFF${text.join("\r\n")}` }), "t.jsonl");
  const calls = [];
  const reading = await readTranscript(file, ({ id, call }, line) => {
    calls.push([line, id, call.sessionId, call.cwd, call.command ?? call.paths]);
  });
  return { ...reading, calls };
}

test("reads Claude Code's calls, and steps over a damaged line", async () => {
  const use = (id, name, input) => ({ type: "tool_use", id, name, input });
  const said = (...content) => ({
    type: "assistant",
    sessionId: "s",
    cwd: "/p",
    message: { content },
  });
  expect(
    await read(
      said(use("1", "Bash", { command: "a\u2028b" }), use("2", "Read", { file_path: "/p/f" })),
      { type: "user", message: { content: "hello" } },
      "",
      '{"type": "assis',
      said({ type: "text", text: "tool_use" }, use("3", "Bash", { command: "c" })),
    ),
  ).toEqual({
    recognised: true,
    damagedLines: 1,
    calls: [
      [1, "1", "s", "/p", "a\u2028b"],
      [1, "2", "s", "/p", ["/p/f"]],
      [5, "3", "s", "/p", "c"],
    ],
  });
});

test("reads each of Codex's calls once, those made from a script too", async () => {
  const item = (payload) => ({ type: "response_item", payload });
  const done = (item) => ({ type: "event_msg", payload: { type: "item_completed", item } });
  const ran = (id, script) =>
    done({
      type: "CommandExecution",
      id,
      command: ["/bin/bash", "-lc", script],
      cwd: "file:///p/a%20b",
    });
  const { calls } = await read(
    { type: "session_meta", payload: { id: "s", cwd: "/p" } },
    item({ type: "function_call", call_id: "1", name: "exec_command", arguments: '{"cmd":"a"}' }),
    ran("1", "a"),
    { type: "turn_context", payload: { cwd: "/q" } },
    item({ type: "custom_tool_call", call_id: "2", name: "apply_patch", input: "*** Add File: f" }),
    item({ type: "custom_tool_call", call_id: "3", name: "exec", input: "await tools.x()" }),
    ran("4", "b"),
    done({ type: "FileChange", id: "5", changes: { "/q/g": { move_path: "/q/h" } } }),
    item({ type: "local_shell_call", call_id: "6", action: { command: ["ls", "-l"] } }),
  );
  expect(calls).toEqual([
    [2, "1", "s", "/p", "a"],
    [5, "2", "s", "/q", ["f"]],
    [7, "4", "s", "/p/a b", "b"],
    [8, "5", "s", "/q", ["/q/g", "/q/h"]],
    [9, "6", "s", "/q", "ls -l"],
  ]);
});

test("other JSON is no transcript", async () => {
  expect(await read({ level: "info" }, "7")).toEqual({
    recognised: false,
    damagedLines: 0,
    calls: [],
  });
});

test("finds a project's transcripts, and says when a path is wrong", () => {
  const files = [
    ".claude/projects/-my-app/s.jsonl",
    ".claude/projects/-my-app/s/subagents/a.jsonl",
    ".claude/projects/-my-app-src/s.jsonl",
    ".codex/sessions/2027/01/02/rollout.jsonl",
  ];
  const others = [".claude/projects/-other/s.jsonl", ".claude/projects/-my-app/notes.md"];
  const home = makeFolder(Object.fromEntries([...files, ...others].map((file) => [file, ""])));
  expect(findTranscripts({ home, env: {} }, ["/my.app"])).toEqual(
    files.toSorted().map((file) => join(home, file)),
  );
  expect(() => transcriptsAt(join(home, "nope"))).toThrow(/nope: no such file or folder/);
});

test("a line that spans many chunks is read whole", async () => {
  const command = "한".repeat(100_000);
  const content = [{ type: "tool_use", id: "1", name: "Bash", input: { command } }];
  const { calls } = await read(
    { type: "user" },
    { type: "assistant", cwd: "/p", message: { content } },
  );
  expect(calls).toEqual([[2, "1", undefined, "/p", command]]);
});
