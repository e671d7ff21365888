import { checkRun, pullRequest } from "@anu/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { classifyPullRequest, pullRequestSchema } from "../../src/index.ts";

const at = (time) => `2026-01-05T${time}Z`;
const ran = (from, to) => ({ startedAt: at(from), completedAt: at(to) });
const status = (state, time = "10:00:00") => ({ context: "deploy", state, startedAt: at(time) });
const passed = checkRun("test", "SUCCESS");
const failed = checkRun("test", "FAILURE");
const cancelled = checkRun("test", "CANCELLED");
const queued = checkRun("test", "", { status: "QUEUED", startedAt: "0001-01-01T00:00:00Z" });

function stateOf(checks, fields = {}, checksOverdue = false) {
  const pull = pullRequestSchema.parse(pullRequest(checks, fields));
  return classifyPullRequest(pull, { now: new Date(at("11:00:00")), checksOverdue }).state;
}

test.each([
  ["SUCCESS", "MERGE_READY"],
  ["SKIPPED", "MERGE_READY"],
  ["NEUTRAL", "MERGE_READY"],
  ["", "PENDING"],
  ["FAILURE", "CI_FAILED"],
  ["TIMED_OUT", "CI_FAILED"],
  ["CANCELLED", "CI_FAILED"],
  ["STALE", "CI_FAILED"],
  ["STARTUP_FAILURE", "CI_FAILED"],
  ["SOMETHING_NEW", "CI_FAILED"],
  ["ACTION_REQUIRED", "CHAIR_REQUIRED"],
])("a check that concludes %j beside a passed one is %s", (conclusion, state) => {
  expect(stateOf([passed, checkRun("lint", conclusion)])).toBe(state);
});

test.each([
  ["a failure while others run", [failed, checkRun("lint")], "CI_FAILED"],
  ["a cancellation while others run", [cancelled, checkRun("lint")], "PENDING"],
  [
    "a rerun that passed",
    [failed, checkRun("test", "SUCCESS", ran("10:06:00", "10:09:00"))],
    "MERGE_READY",
  ],
  [
    "a rerun that failed",
    [passed, checkRun("test", "FAILURE", ran("10:06:00", "10:09:00"))],
    "CI_FAILED",
  ],
  ["a rerun in the queue", [failed, queued], "PENDING"],
  [
    "a run that cancelled its forerunner",
    [cancelled, checkRun("test", "SUCCESS", ran("10:04:00", "10:09:00"))],
    "MERGE_READY",
  ],
  [
    "two runs of one name at once",
    [failed, checkRun("test", "SUCCESS", ran("10:00:01", "10:05:00"))],
    "CI_FAILED",
  ],
  [
    "one name in two workflows",
    [failed, checkRun("test", "SUCCESS", { workflowName: "Docs", ...ran("10:06:00", "10:09:00") })],
    "CI_FAILED",
  ],
  ["an expected status", [passed, status("EXPECTED")], "PENDING"],
  ["a status in error", [passed, status("ERROR")], "CI_FAILED"],
  ["a status that was updated", [status("PENDING"), status("SUCCESS", "10:01:00")], "MERGE_READY"],
  ["a quick first check, seconds after the push", [status("SUCCESS", "10:59:58")], "PENDING"],
])("%s is read the same in either order", (_, checks, state) => {
  expect([stateOf(checks), stateOf(checks.toReversed())]).toEqual([state, state]);
});

test.each([
  [{ state: "MERGED" }, "MERGED"],
  [{ state: "CLOSED" }, "CLOSED"],
  [{ isDraft: true }, "CHAIR_REQUIRED"],
  [{ mergeable: "CONFLICTING" }, "CHAIR_REQUIRED"],
  [{ reviewDecision: "REVIEW_REQUIRED" }, "CHAIR_REQUIRED"],
  [{ reviewDecision: "CHANGES_REQUESTED" }, "CHAIR_REQUIRED"],
  [{ reviewDecision: "APPROVED" }, "MERGE_READY"],
  [{ mergeStateStatus: "BEHIND" }, "CHAIR_REQUIRED"],
  [{ mergeStateStatus: "BLOCKED" }, "CHAIR_REQUIRED"],
  [{ mergeable: "UNKNOWN" }, "PENDING"],
])("passed checks with %j are %s", (fields, state) => {
  expect(stateOf([passed], fields)).toBe(state);
});

test("a block is not believed in the seconds after the last check", () => {
  const justPassed = checkRun("test", "SUCCESS", ran("10:00:00", "10:59:58"));
  expect(stateOf([justPassed], { mergeStateStatus: "BLOCKED" })).toBe("PENDING");
});

test("checks that have had their time count, whatever their own clock says", () => {
  expect(stateOf([status("SUCCESS", "10:59:58")], {}, true)).toBe("MERGE_READY");
});

test("no checks is never success", () => {
  const conflict = { mergeable: "CONFLICTING" };
  expect([stateOf([]), stateOf(null), stateOf([], {}, true), stateOf([], conflict)]).toEqual([
    "PENDING",
    "PENDING",
    "CHAIR_REQUIRED",
    "CHAIR_REQUIRED",
  ]);
});

test("only checks that all passed are ready to merge", () => {
  const good = ["SUCCESS", "SKIPPED", "NEUTRAL"];
  const conclusion = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...good) }, fc.string());
  fc.assert(
    fc.property(fc.array(conclusion, { minLength: 1, maxLength: 6 }), (conclusions) => {
      const state = stateOf(conclusions.map((each, index) => checkRun(`job ${index}`, each)));
      expect(state === "MERGE_READY").toBe(conclusions.every((each) => good.includes(each)));
    }),
    { seed: 1 },
  );
});
