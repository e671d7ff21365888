import { utimesSync } from "node:fs";
import { identifyProcess } from "@anu/processes";
import { makeFolder } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  isAtWork,
  isOver,
  lastWorkedAt,
  readState,
  readTaskEntries,
  TASK_MARKERS,
  taskFiles,
} from "../src/index.ts";
import { stateOfOpenTask } from "../src/state/state.ts";

const START = Date.parse("2026-05-03T09:00:00Z");
const registered = { status: "running", start_time: new Date(START).toISOString() };
const alive = { ...registered, ...identifyProcess() };
const dead = { ...alive, pid_started: "1" };

/** A workspace with one task, whose markers were written so many minutes after its start. */
function taskWith(entry, markers = {}) {
  const files = Object.keys(markers).map((name) => [`memory/events/a.${name}`, ""]);
  const registry = JSON.stringify({ tasks: { a: entry } });
  const workspace = workspaceAt(
    makeFolder({ ...Object.fromEntries(files), "memory/task-timers.json": registry }),
  );
  for (const [name, minutes] of Object.entries(markers)) {
    const time = new Date(START + minutes * 60_000);
    utimesSync(taskFiles(workspace, "a").marker(name), time, time);
  }
  return [workspace, "a", readTaskEntries(workspace).get("a")];
}

function standing(state) {
  if (isAtWork(state)) return "at work";
  return isOver(state) ? "over" : "waiting";
}

test.each([
  ["a live agent", alive, {}, "running", "at work"],
  ["an agent that started elsewhere", registered, {}, "running", "at work"],
  ["an agent on another host", { ...dead, host: "elsewhere" }, {}, "running", "at work"],
  ["a live dispatch", { ...registered, supervisor: identifyProcess() }, {}, "running", "at work"],
  ["a killed dispatch", { ...registered, supervisor: dead }, {}, "exited", "waiting"],
  ["a dead agent", dead, {}, "exited", "waiting"],
  [
    "a recorded exit",
    { ...registered, exited_at: "2026-05-03T10:00:00Z" },
    {},
    "exited",
    "waiting",
  ],
  [
    "an earlier attempt's exit",
    { ...alive, exited_at: "2026-05-02T10:00:00Z" },
    {},
    "running",
    "at work",
  ],
  ["an acknowledged death", dead, { "escalate.acked": 1 }, "acknowledged", "over"],
  ["an acknowledged registration", registered, { "escalate.acked": 1 }, "acknowledged", "over"],
  ["an acknowledged live agent", alive, { "escalate.acked": 1 }, "acknowledged", "at work"],
  ["an earlier attempt's marker", registered, { "escalate.acked": -1 }, "running", "at work"],
  ["an escalation", dead, { escalate: 1 }, "escalated", "waiting"],
  ["an answered escalation", dead, { escalate: 1, "escalate.acked": 2 }, "acknowledged", "over"],
  ["a second escalation", dead, { escalate: 3, "escalate.acked": 2 }, "escalated", "waiting"],
  [
    "an escalation that was handed on",
    dead,
    { escalate: 1, superseded_by: 2 },
    "superseded",
    "over",
  ],
  ["another tool's .done", registered, { "done.acked": 1 }, "done", "over"],
  ["a finished task", { status: "Completed" }, {}, "done", "over"],
  ["a failed launch", { status: "failed" }, {}, "failed", "over"],
  ["another tool's queue", { status: "queued" }, {}, "queued", "waiting"],
  ["another tool's end", { status: "merged", end_time: 1 }, {}, "ended", "over"],
  ["an entry with no status", { owner: "a" }, {}, "unreadable", "waiting"],
  [
    "a task that the watchdog closed",
    { ...dead, status: "escalated", closed_as: "done" },
    {},
    "done",
    "over",
  ],
  [
    "one closed by the first release",
    { ...dead, status: "escalated", status_reason: "superseded: b follows it up" },
    {},
    "superseded",
    "over",
  ],
  [
    "a superseded live agent",
    { ...alive, status: "escalated", closed_as: "superseded" },
    {},
    "superseded",
    "at work",
  ],
])("%s", (_, entry, markers, kind, expected) => {
  const state = readState(...taskWith(entry, markers));
  expect([state.kind, standing(state)]).toEqual([kind, expected]);
});

test("no markers put a dead agent to work, or make an unfinished live one over", () => {
  const markers = fc.array(
    fc.tuple(fc.constantFrom(...TASK_MARKERS), fc.integer({ min: 1, max: 5 })),
  );
  const holds = fc.property(markers, (pairs) => {
    expect(isAtWork(stateOfOpenTask(new Map(pairs), "dead"))).toBe(false);
    const live = stateOfOpenTask(new Map(pairs), "alive");
    expect(isOver(live)).toBe(live.kind === "done");
  });
  fc.assert(holds, { seed: 1 });
});

test.each([
  ["a live agent", alive, {}, Number.POSITIVE_INFINITY],
  ["a recorded exit", { ...dead, exited_at: "2026-05-03T09:02:00Z" }, { "escalate.acked": 9 }, 2],
  ["a dead agent that was acknowledged later", dead, { "escalate.acked": 9 }, 0],
  ["an agent that cannot be asked", registered, { "escalate.acked": 9 }, 9],
])("the last work of %s", (_, entry, markers, minutes) => {
  expect((lastWorkedAt(...taskWith(entry, markers)) - START) / 60_000).toBe(minutes);
});
