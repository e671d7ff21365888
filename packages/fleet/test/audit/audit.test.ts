import { expect, test } from "vitest";
import { findGuard, findHit, labelHit, readAudit, unlabelledHits } from "../../src/index.ts";
import { makeWorkspace, olderMarker } from "../workspace.ts";

/** Hits, labels and wrong ones, of the rules and gates that have any. */
function counts({ workspace, config }) {
  const { rules, gates } = readAudit(workspace, config);
  const busy = [...rules, ...gates].filter(({ hits }) => hits > 0);
  return Object.fromEntries(
    busy.map(({ name, hits, labels, wrong }) => [name, [hits, labels, wrong]]),
  );
}

test("a marker is a hit of each rule that was not lifted, in any mode", () => {
  const site = makeWorkspace();
  site.hit(["DR-1", "DR-3"]);
  site.hit(["DR-3"], { mode: "replay" });
  site.hit(["DR-3", "DR-13"], { mode: "enforce", lifted_rule_ids: ["DR-3"] });
  expect(counts(site)).toEqual({ "DR-1": [1, 0, 0], "DR-3": [2, 0, 0], "DR-13": [1, 0, 0] });
});

test("a label goes to the one rule that was judged, and a later one replaces it", () => {
  const site = makeWorkspace();
  const id = site.hit(["DR-1", "DR-3"]);
  expect(() => findHit(site.workspace, id)).toThrow("is a hit of DR-1 and DR-3; name the one");
  expect(() => findHit(site.workspace, id, "WIPE")).toThrow("is a hit of DR-1 and DR-3");
  expect(() => findHit(site.workspace, id.slice(1))).toThrow("no hit has the id");

  labelHit(site.workspace, findHit(site.workspace, id, "dr-3"), "wrong");
  expect(counts(site)).toEqual({ "DR-1": [1, 0, 0], "DR-3": [1, 1, 1] });
  labelHit(
    site.workspace,
    findHit(site.workspace, `pretooluse_shadow_${id}.json`, "DR-3"),
    "right",
  );
  expect(counts(site)).toEqual({ "DR-1": [1, 0, 0], "DR-3": [1, 1, 0] });
  expect(unlabelledHits(site.workspace)).toMatchObject([{ id, name: "DR-1" }]);
});

test("a gate's failure is a hit, and its waiver a false positive", () => {
  const site = makeWorkspace();
  site.gateRun({ scope: { waiver: { reason: "Generated" } }, ci_preflight: { would_be: "WARN" } });
  const id = site.gateRun({ scope: {}, impact_scanner: {} });
  labelHit(site.workspace, findHit(site.workspace, id, "scope"), "right");
  expect(counts(site)).toEqual({ scope: [2, 2, 1], impact_scanner: [1, 0, 0] });
});

test("older markers count, whatever their files are called, and a broken one is named", () => {
  const site = makeWorkspace();
  const lifted = { would_be_live_verdict: "ALLOW", allow_contract_present: true };
  site.write({
    "events/pretooluse_shadow_20260501_120000.json": JSON.stringify(olderMarker(), null, 2),
    "events/pretooluse_shadow_20260502_120000.json": `\uFEFF${JSON.stringify(olderMarker())}\r\n`,
    "events/pretooluse_shadow_rg4.json": JSON.stringify(olderMarker(lifted)),
    "events/pretooluse_shadow_l1.json": '{"marker_type": "pretooluse_shadow_latency"}',
    "events/pretooluse_shadow_torn.json": '{"schema": "anu',
  });
  const hit = findHit(site.workspace, "20260501_120000");
  expect(hit.what).toBe("while … gh pr checks");
  labelHit(site.workspace, hit, "wrong");
  expect(counts(site)).toEqual({ "DR-3": [2, 1, 1] });
  expect(readAudit(site.workspace, site.config).unreadable).toEqual([
    `${site.workspace.events}/pretooluse_shadow_torn.json`,
  ]);
});

test.each([
  [0, 10, [0, 0.2775]],
  [1, 10, [0.0179, 0.4042]],
  [10, 10, [0.7225, 1]],
])("%i wrong in %i has the Wilson interval %j", (wrong, total, interval) => {
  const { workspace, config, hit } = makeWorkspace();
  for (let index = 0; index < total; index++) {
    labelHit(workspace, findHit(workspace, hit(["DR-1"])), index < wrong ? "wrong" : "right");
  }
  expect(readAudit(workspace, config).rules[0]).toMatchObject({
    false_positive_rate: wrong / total,
    interval: interval.map((bound) => expect.closeTo(bound, 3)),
  });
});

test("the rule SCOPE and the gate scope are told apart by their letter case", () => {
  const { config } = makeWorkspace();
  const kinds = ["SCOPE", "scope", "ci-preflight", "wipe"].map(
    (name) => findGuard(config, name).kind,
  );
  expect(kinds).toEqual(["rule", "gate", "gate", "rule"]);
  expect(() => findGuard(config, "DR-99")).toThrow('"DR-99" is no rule or gate; use one of DR-1,');
});
