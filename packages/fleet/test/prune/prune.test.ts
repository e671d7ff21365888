import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { readCallbacks, writeCallback } from "@anu/callback-authority/records";
import { readTaskEntries } from "@anu/tasks";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { findHit, labelHit, prune, readAudit } from "../../src/index.ts";
import { daysAgo, makeWorkspace } from "../workspace.ts";

const old = { status: "completed", end_time: daysAgo(91) };
const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();

test("old markers move to the archive, and the rates stay as they were", async () => {
  const { workspace, config, hit, write } = makeWorkspace();
  const [archived, labelled] = [91, 91, 89].map((days) =>
    hit(["DR-1"], { recorded_at_kst: daysAgo(days) }),
  );
  labelHit(workspace, findHit(workspace, labelled), "wrong");
  write({ "events/pretooluse_shadow_torn.json": "{" });

  const { archive, markers } = await prune(workspace);
  expect([markers, filesUnder(archive)]).toEqual([
    1,
    [`events/pretooluse_shadow_${archived}.json`],
  ]);
  expect(readAudit(workspace, config).rules[0]).toMatchObject({ hits: 2, labels: 1, wrong: 1 });
  expect(await prune(workspace)).toMatchObject({ markers: 0 });
});

test("an old task goes with its own files and its whole entry, and no other task does", async () => {
  const staying = {
    "task-5.1": { status: "running", start_time: daysAgo(200) },
    "task-50": { status: "completed", end_time: daysAgo(5) },
    queued: { status: "queued", start_time: daysAgo(200) },
    timeless: { status: "failed" },
    "just-closed": { status: "escalated", start_time: daysAgo(200) },
    uncollected: old,
    "../odd": old,
  };
  const { workspace, write } = makeWorkspace(
    {},
    { "task-5": { ...old, team: "billing" }, ...staying },
  );
  const own = [
    ...["attempts/task-5/1/entry.json", "events/task-5.done", "events/task-5.result.json"],
    ...["logs/task-5.log", "reports/task-5-fix.md", "reports/task-5.md", "tasks/task-5.md"],
  ];
  const others = [
    ...[
      "events/task-5.1.qc-done",
      "events/task-5.2.done",
      "events/task-50.done",
      "events/just-closed.done",
    ],
    ...["events/task-5.independent_anu_reverify.result.json", "tasks/task-5.1.md"],
  ];
  write(Object.fromEntries([...own, ...others].map((path) => [path, path])));
  const times = { sent_at: daysAgo(91), recorded_at: daysAgo(91) };
  writeCallback(workspace, {
    schema: "anu.callback.v1",
    schedule_id: "0A",
    task_id: "uncollected",
    status: "waiting",
    ...times,
  });

  const before = filesUnder(workspace.memory);
  expect(await prune(workspace, { dryRun: true })).toMatchObject({ task_ids: ["task-5"] });
  expect(filesUnder(workspace.memory)).toEqual(before);

  const { archive } = await prune(workspace);
  const moved = (path: string) =>
    own.includes(path) ? relative(workspace.memory, join(archive, path)) : path;
  const entries = join(archive, "task-timers.json");
  expect(filesUnder(workspace.memory)).toEqual(
    [...before.map(moved), relative(workspace.memory, entries)].sort(),
  );
  expect(JSON.parse(readFileSync(entries, "utf8")).tasks).toEqual({
    "task-5": { ...old, team: "billing" },
  });
  expect([...readTaskEntries(workspace).keys()]).toEqual(Object.keys(staying));
});

test("only a worktree that is clean, merged and unused is removed", async () => {
  const { workspace, repository, write } = makeWorkspace();
  const folder = makeFolder();
  const names = ["merged", "dirty", "ahead", "shared"];
  const pathOf = (name: string) => join(folder, name);
  for (const name of names) repository.git("worktree", "add", "-q", pathOf(name), "-b", name);
  repository.git("config", "status.showUntrackedFiles", "no");
  writeFileSync(join(pathOf("dirty"), "notes.txt"), "Mine");
  repository.git("-C", pathOf("ahead"), "commit", "--allow-empty", "-m", "Work");
  const tasks = {
    ...Object.fromEntries(names.map((name) => [name, { ...old, worktree: pathOf(name) }])),
    main: { ...old, worktree: repository.root },
    next: { status: "running", project_root: join(pathOf("shared"), "app") },
  };
  write({ "task-timers.json": JSON.stringify({ tasks }) });

  const { worktrees } = await prune(workspace);
  expect(worktrees.map((fate) => fate.removed || fate.reason)).toEqual([
    true,
    "it has uncommitted changes",
    "its commits are not merged",
    "another task uses it",
    "it is no linked worktree",
  ]);
  expect(names.map(pathOf).map(existsSync)).toEqual([false, true, true, true]);
  expect(repository.git("branch", "--list", "merged")).toBe("merged");
});

test("session caches and approvals are cleared once they are a day old", async () => {
  const { workspace, write } = makeWorkspace();
  const [spent, fresh] = ["a", "b"].map((name) => [
    `approvals/${name}.json`,
    `cache/sessions/${name}.json`,
  ]);
  write(Object.fromEntries([...spent, ...fresh].map((path) => [path, "{}"])));
  for (const path of spent) utimesSync(join(workspace.memory, path), 0, new Date(daysAgo(1.1)));
  expect(await prune(workspace)).toMatchObject({ cleared: 2 });
  expect(filesUnder(workspace.memory)).toEqual([".gitignore", ...fresh]);
});

test("a callback goes only with its history, and a watcher only if it owes nothing", async () => {
  const { workspace, write } = makeWorkspace({}, { a: old });
  const time = daysAgo(91);
  for (const schedule_id of ["0A", "0B"]) {
    const times = { sent_at: time, recorded_at: time };
    writeCallback(workspace, {
      schema: "anu.callback.v1",
      schedule_id,
      task_id: "a",
      status: "accepted",
      ...times,
    });
  }
  const request = { id: "1", task_id: null, asked_at: time, expires_at: time, head_sha: null };
  const watcher = (requests) =>
    JSON.stringify({
      schema: "anu.watcher.v1",
      name: "w",
      pr_number: 7,
      directory: "/",
      answers: [],
      requests,
    });
  const files = {
    "schedule_history/0A.log": "",
    "watchers/over.json": "{}",
    "watchers/state/over.json": watcher([]),
    "watchers/state/owing.json": watcher([request]),
  };
  write(files);
  for (const path of Object.keys(files))
    utimesSync(join(workspace.memory, path), 0, new Date(time));

  expect(filesUnder((await prune(workspace)).archive)).toEqual([
    ...["callbacks/0A.json", "schedule_history/0A.log", "task-timers.json"],
    ...["watchers/over.json", "watchers/state/over.json"],
  ]);
  expect(readCallbacks(workspace)).toMatchObject([{ schedule_id: "0B" }]);
});
