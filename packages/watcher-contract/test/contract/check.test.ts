import { utimesSync } from "node:fs";
import { makeFolder } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkContract, judgeContract } from "../../src/hook.ts";

const now = new Date("2026-05-26T12:00:00Z");
const use = { orchestratorNames: ["anu", "ANU 본체"], pullRequests: [7], now };
const contract = {
  task_id: "task-1",
  pr_number: 7,
  head_sha: "ABC1234",
  terminal_states: ["MERGE_READY", "CI_FAILED_NON_REMEDIABLE"],
  ttl: 600,
  callback_target: "anu",
  owner: "dev6",
  collector_role: "watcher",
  callback_only_reporting: true,
  issued_at: "2026-05-26T20:55:00+09:00",
};
const saved = (text) => workspaceAt(makeFolder({ "memory/watchers/w.json": text }));

test.each([
  [{}, undefined, null],
  [{ ttl: undefined, ttl_seconds: 7200 }, undefined, null],
  [{ task_id: "../x" }, "AC-1", "F-4"],
  [{ pr_number: "7" }, "AC-2", "F-4"],
  [{ head_sha: "abc123" }, "AC-3", "F-4"],
  [{ terminal_states: [] }, "AC-4", "F-4"],
  [{ terminal_states: ["MERGED", "DONE"] }, "AC-4", "F-4"],
  [{ ttl: undefined }, "AC-5", "F-4"],
  [{ ttl: 7201 }, "AC-5", "F-4"],
  [{ callback_target: " " }, "AC-6", "F-4"],
  [{ owner: "Anu 본체".normalize("NFD") }, "AC-7", "F-1"],
  [{ owner: undefined }, "AC-7", "F-4"],
  [{ collector_role: "ANU" }, "AC-8", "F-2"],
  [{ callback_only_reporting: false }, "AC-9", "F-3"],
  [{ callback_only_reporting: undefined }, "AC-9", "F-4"],
  [{ ttl: 299 }, "AC-10", "F-5"],
  [{ pr_number: 8 }, "AC-10", "F-5"],
  [{ issued_at: "2099-01-01T00:00:00Z" }, "AC-10", "F-5"],
  [{ issued_at: "yesterday" }, "AC-10", "F-5"],
])("a contract with %j first fails %s as %s", (change, check, failure) => {
  const { valid, fail_id, checks } = judgeContract({ ...contract, ...change }, use);
  expect([valid, checks.find(({ pass }) => !pass)?.id, fail_id]).toEqual([!check, check, failure]);
});

test("a contract serves only its owner", () => {
  const failures = ["DEV6", "dev7"].map(
    (owner) => judgeContract(contract, { ...use, owner }).fail_id,
  );
  expect(failures).toEqual([null, "F-5"]);
});

test("the contract of ANU's own watcher covers no agent's command", () => {
  const failure = (owner, attached) =>
    judgeContract({ ...contract, owner }, { ...use, attached }).fail_id;
  expect([failure("anu-watch", false), failure("anu-watch", true), failure("dev6", true)]).toEqual([
    null,
    "F-5",
    null,
  ]);
});

test("without issued_at, the file's time starts the ttl", () => {
  const workspace = saved(`\uFEFF${JSON.stringify({ ...contract, issued_at: undefined })}\r\n`);
  const failures = [599, 601].map((age) => {
    const time = now.getTime() / 1000 - age;
    utimesSync(`${workspace.memory}/watchers/w.json`, time, time);
    return checkContract(workspace, "w", use).fail_id;
  });
  expect(failures).toEqual([null, "F-5"]);
});

test.each([
  ["missing", "{}", "no such contract"],
  ["../watchers/w", JSON.stringify(contract), "not a contract's name"],
  ["w", '{"task_id": ', "not a JSON object"],
  ["w", "null", "not a JSON object"],
])("the contract %s holding %s is F-4", (name, text, cause) => {
  const { fail_id, checks } = checkContract(saved(text), name, use);
  expect([fail_id, checks[0].detail]).toEqual(["F-4", expect.stringContaining(cause)]);
});

test("any value in any field gets ten checks", () => {
  const change = fc.dictionary(fc.constantFrom(...Object.keys(contract)), fc.jsonValue());
  fc.assert(
    fc.property(change, (fields) => {
      const { valid, checks } = judgeContract({ ...contract, ...fields }, use);
      expect([checks.length, valid]).toEqual([10, checks.every(({ pass }) => pass)]);
    }),
    { seed: 1 },
  );
});
