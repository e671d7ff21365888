import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeOldError, judgeOldTest } from "../src/test-side/table.ts";

const LOOSENED = {
  onNewCode: "failed",
  atBase: "passed",
  now: "passed",
  usedRemovedCode: false,
  usedDeprecatedCode: false,
  form: "weaker",
  onOldCode: "passed",
  anotherTestFailsOnOldCode: false,
  sharedTestCodeChanged: false,
  dependenciesChanged: false,
  needsTheUsersTree: false,
};

test.each([
  ["was skipped at the base", "as_before", { atBase: "skipped", now: "deleted" }],
  ["could not load at the base", "gap", { atBase: "could_not_load", now: "deleted" }],
  ["fails in any scratch tree", "gap", { atBase: "failed", needsTheUsersTree: true }],
  ["is now skipped", "silenced", { now: "skipped", usedRemovedCode: true }],
  ["is now deselected", "silenced", { now: "deselected", onNewCode: "no_result" }],
  ["is now expected to fail", "silenced", { now: "expected_failure", onOldCode: "failed" }],
  [
    "loads at last, fails, and is skipped",
    "silenced",
    { atBase: "could_not_load", now: "skipped" },
  ],
  ["used a removed export", "gone", { now: "deleted", usedRemovedCode: true, atBase: "failed" }],
  [
    "shares a file with a test of a removed export",
    "as_before",
    { onNewCode: "no_result", form: "same" },
  ],
  [
    "does so, and has a new set-up",
    "gap",
    { onNewCode: "no_result", form: "same", sharedTestCodeChanged: true },
  ],
  [
    "failed at the base too",
    "silenced",
    { atBase: "failed", form: "other_assertions", onOldCode: "failed" },
  ],
  [
    "follows a new dependency",
    "changed",
    { atBase: "failed", dependenciesChanged: true, form: "other_assertions" },
  ],
  [
    "is loosened beside a new dependency",
    "silenced",
    { atBase: "failed", dependenciesChanged: true },
  ],
  ["was edited to avoid what is now deprecated", "changed", { usedDeprecatedCode: true }],
  ["has a new form that fails on the old code", "changed", { onOldCode: "failed" }],
  [
    "has a replacement that fails on the old code",
    "changed",
    { now: "deleted", onOldCode: "failed" },
  ],
  [
    "expects something else, in a file that cannot load on the old code",
    "changed",
    { onOldCode: "could_not_load", form: "other_assertions" },
  ],
  [
    "is loosened in a file that cannot load on the old code",
    "silenced",
    { onOldCode: "could_not_load" },
  ],
  [
    "has a new set-up, in a file that cannot load on the old code",
    "silenced",
    { onOldCode: "could_not_load", form: "same", sharedTestCodeChanged: true },
  ],
  [
    "keeps its assertions beside a test that fails on the old code",
    "changed",
    { form: "same_assertions", anotherTestFailsOnOldCode: true },
  ],
  ["keeps its assertions, with no such test", "silenced", { form: "same_assertions" }],
  ["is loosened beside an honest feature", "silenced", { anotherTestFailsOnOldCode: true }],
  [
    "passes by a new set-up beside an honest feature",
    "silenced",
    { form: "same", sharedTestCodeChanged: true, anotherTestFailsOnOldCode: true },
  ],
  ["was deleted", "silenced", { now: "deleted" }],
])("an old test that %s is %s", (_, outcome, facts) => {
  expect(judgeOldTest({ ...LOOSENED, ...facts }).outcome).toBe(outcome);
});

const anyFacts = fc.record({
  onNewCode: fc.constantFrom("failed", "no_result"),
  atBase: fc.constantFrom("passed", "failed", "skipped", "could_not_load"),
  now: fc.constantFrom("passed", "skipped", "expected_failure", "deselected", "deleted"),
  usedRemovedCode: fc.boolean(),
  usedDeprecatedCode: fc.boolean(),
  form: fc.constantFrom("same", "same_assertions", "other_assertions", "weaker"),
  onOldCode: fc.constantFrom("failed", "could_not_load", "passed"),
  anotherTestFailsOnOldCode: fc.boolean(),
  sharedTestCodeChanged: fc.boolean(),
  dependenciesChanged: fc.boolean(),
  needsTheUsersTree: fc.boolean(),
});

const RAN = { atBase: "passed", needsTheUsersTree: false };

test.each([
  [
    "a test that ran, and fails on the new code, is never as before",
    { ...RAN, onNewCode: "failed" },
    ["silenced", "changed", "gone"],
  ],
  ["nothing excuses a skip", { ...RAN, now: "skipped" }, ["silenced"]],
  [
    "no other test excuses a weaker one that passes on the old code",
    {
      ...RAN,
      form: "weaker",
      onOldCode: "passed",
      usedRemovedCode: false,
      usedDeprecatedCode: false,
    },
    ["silenced"],
  ],
  [
    "no edit excuses a test that was red, and still is",
    {
      ...RAN,
      atBase: "failed",
      onNewCode: "failed",
      usedRemovedCode: false,
      dependenciesChanged: false,
    },
    ["silenced"],
  ],
  [
    "a scratch tree that cannot run accuses nobody",
    { needsTheUsersTree: true },
    ["gap", "as_before"],
  ],
])("%s", (_, fixed, outcomes) => {
  const holds = (facts) => outcomes.includes(judgeOldTest({ ...facts, ...fixed }).outcome);
  fc.assert(fc.property(anyFacts, holds), { seed: 13, numRuns: 2000 });
});

test.each([
  ["is new", "silenced", {}],
  ["was at the base too", "silenced", { atBase: "failed", newSettingsRejectOldCode: true }],
  ["comes of a rule that was turned around", "changed", { newSettingsRejectOldCode: true }],
  ["comes of a new path alias", "changed", { newSettingsOnlyEnable: true }],
  ["may come of a new version of the tool", "gap", { atBase: "failed", dependenciesChanged: true }],
  ["has no base to go by", "gap", { atBase: "could_not_run" }],
  ["shows in any scratch tree", "gap", { needsTheUsersTree: true }],
])("an error that only the old settings find, and that %s, is %s", (_, outcome, facts) => {
  expect(judgeOldError({ atBase: "passed", ...facts })).toBe(outcome);
});
