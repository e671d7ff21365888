import { mkdirSync, readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { withLock } from "@anu/files";
import {
  binaryPath,
  cleanEnvironment,
  makeRepository,
  runBinary,
  workspaceFiles,
} from "@anu/test-kit";
import { execa } from "execa";
import { expect, test } from "vitest";

const ids = (count) => Array.from({ length: count }, (_, n) => `task-${n + 1}`);
const REPORT = "3 passed in 0.1s\n";

function project() {
  const repository = makeRepository({ ...workspaceFiles(), "a.txt": "a" });
  const { root } = repository;
  const memory = join(root, ".anu/memory");
  const tasks = () => JSON.parse(readFileSync(join(memory, "task-timers.json"), "utf8")).tasks;
  const register = (id) => ["-m", "Do it", "--task-id", id, "--register"];
  return { ...repository, memory, tasks, register };
}

test("fifty agents that start and finish at once lose no registry entry", async () => {
  const { root, tasks } = project();
  const agent = `echo done > work.txt
    echo '${REPORT}' > "$ANU_WORKSPACE/memory/reports/$ANU_TASK_ID.md" && anu finish "$ANU_TASK_ID"`;
  const runs = await Promise.all(
    ids(50).map((id) =>
      runBinary(
        "anu-dispatch",
        ["-m", "Do it", "--task-id", id, "--worktree", "--", "sh", "-c", agent],
        { cwd: root },
      ),
    ),
  );
  expect(runs.filter(({ exitCode }) => exitCode !== 0)).toEqual([]);
  const ended = {
    status: "completed",
    exit_code: 0,
    base: expect.any(String),
    pid: expect.any(Number),
  };
  expect(tasks()).toMatchObject(Object.fromEntries(ids(50).map((id) => [id, ended])));
});

test("a crowd that waits on a dead holder's lock loses no entry", async () => {
  const { root, memory, tasks, register } = project();
  mkdirSync(join(memory, "task-timers.json.lock"), { recursive: true });
  await Promise.all(ids(20).map((id) => runBinary("anu-dispatch", register(id), { cwd: root })));
  expect(Object.keys(tasks()).sort()).toEqual(ids(20).sort());
});

test.each(["anu-dispatch", "anu-finish-task"])(
  "kill -9 of %s after any write leaves whole files, and no lock for long",
  async (binary) => {
    const { root, memory, register, write } = project();
    const run = (name, args) => runBinary(name, args, { cwd: root });
    await run("anu-dispatch", register("task-0"));
    await run("anu-finish-task", ["task-0"]);
    const folders = ["", "events", "tasks", "snapshots"].map((name) => join(memory, name));

    for (let writes = 1, killed = true; killed; writes += 3) {
      const id = `task-${writes}`;
      if (binary === "anu-finish-task") await run("anu-dispatch", register(id));
      write({ [`.anu/memory/reports/${id}.md`]: REPORT, "work.txt": id });
      const args = [binaryPath(binary), ...(binary === "anu-dispatch" ? register(id) : [id])];
      const options = { cwd: root, env: cleanEnvironment(), extendEnv: false, reject: false };
      const victim = execa(process.execPath, args, options);
      let seen = 0;
      const watchers = folders.map((folder) =>
        watch(folder, () => ++seen === writes && victim.kill("SIGKILL")),
      );
      killed = (await victim).signal === "SIGKILL";
      for (const watcher of watchers) watcher.close();

      for (const name of readdirSync(memory, { recursive: true })) {
        if (/\.(?:json|done)$/.test(name)) JSON.parse(readFileSync(join(memory, name), "utf8"));
      }
      const start = Date.now();
      await withLock(join(memory, "task-timers.json"), () => {});
      expect(Date.now() - start).toBeLessThan(5000);
    }
    expect((await run("anu-dispatch", register("task-last"))).exitCode).toBe(0);
  },
);
