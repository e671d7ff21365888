import { DONE_MARKERS, ESCALATE_MARKERS, PROGRESS_MARKERS } from "@anu/tasks";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Evidence, judgeTask } from "../src/index.ts";

const NOW = Date.UTC(2026, 4, 3);
const [FRESH, STALE, FUTURE] = [NOW - 599_000, NOW - 600_000, NOW + 600_000];
const judge = (evidence: Evidence) => judgeTask(evidence, { stale_after: 600 }, NOW).verdict;

const CHOICES = {
  markers: [[], ["done"], ["escalate"], ["superseded_by"], ["qc-done"]],
  successor: [undefined, "task-2"],
  worker: [undefined, "a watcher"],
  agent: ["running", "exited", "unrecorded", "elsewhere"].map((kind) => ({ kind, detail: kind })),
  tool: [undefined, "a tool"],
  startedAt: [undefined, FRESH, STALE, FUTURE],
  unreadableStart: [undefined, "soon"],
  heartbeatAt: [undefined, FRESH, STALE, FUTURE],
  exitedAt: [undefined, NOW],
  wokeAt: [undefined, FRESH],
  report: [undefined, "task-1.md"],
  commit: [undefined, "abc"],
  unreadable: [[], ["no access"]],
};

const COMBINATIONS: Evidence[] = Object.entries(CHOICES).reduce(
  (all, [key, values]) =>
    all.flatMap((evidence) => values.map((value) => ({ ...evidence, [key]: value }))),
  [{}],
);

/** What an alarm means, written from the other side: every reason to keep quiet is absent. */
function isUnnoticedDeath(e: Evidence) {
  const isHandled = e.markers.length > 0 || e.successor || e.worker || (e.report && e.commit);
  const showsLife =
    e.agent.kind === "running" || e.tool || (e.heartbeatAt === FRESH && !e.exitedAt);
  if (isHandled || showsLife || e.unreadable.length > 0) return false;
  if (e.agent.kind === "exited") return true;
  if (e.startedAt === FRESH || e.wokeAt || e.heartbeatAt === FUTURE) return false;
  return (
    e.heartbeatAt !== undefined ||
    (e.agent.kind === "unrecorded" && e.startedAt !== FUTURE && !e.unreadableStart)
  );
}

test("in every combination of evidence, stalled means an unnoticed death and nothing else", () => {
  expect(COMBINATIONS).toHaveLength(163_840);
  expect(
    COMBINATIONS.find((each) => (judge(each) === "stalled") !== isUnnoticedDeath(each)),
  ).toBeUndefined();
});

test("among any markers the strongest decides, whatever else is seen", () => {
  const ranks = [
    ["done", DONE_MARKERS],
    ["acknowledged", ESCALATE_MARKERS],
    ["superseded", ["superseded_by"]],
    ["in_progress", PROGRESS_MARKERS],
  ] as const;
  const some = fc.shuffledSubarray(
    ranks.flatMap(([, names]) => names),
    { minLength: 1 },
  );
  const property = fc.property(fc.nat(COMBINATIONS.length - 1), some, (index, markers) => {
    const strongest = ranks.find(([, names]) => names.some((name) => markers.includes(name)));
    expect(judge({ ...COMBINATIONS[index], successor: undefined, markers })).toBe(strongest?.[0]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
