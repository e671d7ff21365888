import { generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { makeRepository, runBinary, workspaceFiles } from "@anu/test-kit";
import { expect, test, vi } from "vitest";

function project(files) {
  const repository = makeRepository({ "task-1.md": "# Add a total\n", ...files });
  const memory = join(repository.root, ".anu/memory");
  const anu = (args, env) => runBinary("anu", args, { cwd: repository.root, env });
  const records = () =>
    readdirSync(memory, { recursive: true })
      .map((name) => join(memory, name))
      .filter((file) => statSync(file).isFile() && !file.endsWith(".key"))
      .map((file) => readFileSync(file, "utf8"))
      .join("\n");
  return { ...repository, memory, anu, records };
}

test("secrets that a failing test prints reach neither the records nor the terminal", async () => {
  const env = { MY_API_KEY: "plain-made-up-value" };
  const key = "5d41402abc4b2a76b9719d911017c592";
  const { anu, records, write } = project({
    ...workspaceFiles({
      gates: { ci_preflight: { runners: [{ name: "test", command: "sh check.sh" }] } },
    }),
    "check.sh": "exit 0\n",
  });
  await anu(["dispatch", "task-1.md", "--", "true"], env);
  write({
    "check.sh": 'echo "got $MY_API_KEY and $(cat .anu/memory/keys/orchestrator.key)"; exit 1\n',
    ".anu/memory/keys/orchestrator.key": `${key}\n`,
    ".anu/memory/reports/task-1.md": "```\nTests  2 passed (2)\n```\n",
  });
  const { stdout } = await anu(["finish", "task-1", "--json"], env);
  for (const text of [stdout, records()]) {
    expect(text).toContain("got *** and ***");
    expect(text).not.toContain(env.MY_API_KEY);
    expect(text).not.toContain(key);
  }
});

test("a private key that is printed line by line reaches neither log nor channel", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const locked = { type: "sec1", format: "pem", cipher: "aes-128-cbc", passphrase: "made-up" };
  const pem = privateKey.export(locked);
  const { anu, records, root } = project({
    ...workspaceFiles({ notify: [{ kind: "command", command: "cat > alarm.json" }] }),
    "key.pem": pem,
  });
  const agent = 'while read -r line; do echo "web-1 | $line"; sleep 0.05; done < key.pem; exit 1';
  await anu(["dispatch", "task-1.md", "--", "sh", "-c", agent]);
  const alarm = () => readFileSync(join(root, ".anu/alarm.json"), "utf8");
  await vi.waitFor(() => expect(alarm()).toContain("web-1 | ***"), { timeout: 20_000 });
  expect(records()).toContain("Proc-Type");
  const body = pem.split("\n").filter((line) => /^[\w+/=]+$/.test(line));
  const written = alarm() + records();
  expect(body.filter((line) => written.includes(line.slice(-8)))).toEqual([]);
});

const HOOK_CALL = {
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command: "ls" },
};

test.each([
  ["init", ({ anu }) => anu(["init", "--agent", "claude"])],
  ["dispatch", ({ anu }) => anu(["dispatch", "task-1.md", "--", "true"])],
  [
    "the hook",
    ({ root: cwd }) =>
      runBinary("anu-hook", [], { cwd, input: JSON.stringify({ ...HOOK_CALL, cwd }) }),
  ],
])("the memory that %s makes is private", async (_, run) => {
  const made = project(workspaceFiles());
  await run(made);
  expect(statSync(made.memory).mode & 0o777).toBe(0o700);
});

test("after any command, a branch that is older than the workspace stages no key", async () => {
  const { anu, commit, git, write } = project();
  git("branch", "older");
  commit(workspaceFiles());
  write({ ".anu/memory/keys/orchestrator.key": "made-up\n", ".anu/memory/logs/a.log": "" });
  await anu(["status"]);
  git("switch", "--quiet", "older");
  git("add", "--all");
  expect(git("status", "--short")).toBe("");
});
