import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import * as z from "zod";
import { readEvents, readRegistry, updateRegistry, workspaceAt, writeEvent } from "../src/index.ts";

const withRegistry = (text) => workspaceAt(makeFolder({ "memory/task-timers.json": text }));
const complete = (_, patch) => patch("a", { status: "completed" });

test("an update keeps what other tools wrote", async () => {
  const entry = { status: "running", team: "dev2", pid: "none" };
  const workspace = withRegistry(JSON.stringify({ note: 1, tasks: { a: entry } }));
  await updateRegistry(workspace, complete);
  expect(JSON.parse(readFileSync(workspace.registry, "utf8"))).toEqual({
    schema: "anu.registry.v1",
    note: 1,
    tasks: { a: { ...entry, status: "completed" } },
  });
  expect(readRegistry(workspace)).toEqual(new Map([["a", { ...entry, status: "completed" }]]));
});

test("a registry that cannot be parsed is an error, and is left as it is", async () => {
  const workspace = withRegistry('{"tasks": {"a": ');
  await expect(updateRegistry(workspace, complete)).rejects.toThrow("not valid JSON");
  expect(readFileSync(workspace.registry, "utf8")).toBe('{"tasks": {"a": ');
});

test("the event reader gives one kind, and names a file that it cannot read", () => {
  const workspace = workspaceAt(makeFolder());
  const id = writeEvent(workspace, "note", { schema: "note.v1" });
  writeEvent(workspace, "other", { schema: "other.v1" });
  writeFileSync(join(workspace.events, "note_zz.json"), "{");
  expect([...readEvents(workspace, "note", z.object({ schema: z.string() }))]).toMatchObject([
    { kind: "read", id, record: { schema: "note.v1" } },
    { kind: "unreadable", id: "zz" },
  ]);
});
