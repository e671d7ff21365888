import fc from "fast-check";
import { expect, test } from "vitest";
import { expire, settle } from "../../src/watcher/settle.ts";

const at = (seconds) => new Date(seconds * 1000);
const request = (id, asked, head_sha = null) => ({
  id,
  task_id: null,
  asked_at: at(asked).toISOString(),
  expires_at: at(asked + 100).toISOString(),
  head_sha,
});
const watcherWith = (...requests) => ({ pr_number: 7, requests, answers: [] });
const polled = (state, head_sha, began) => ({
  state,
  head_sha,
  began: at(began),
  summary: "",
  url: null,
  failed_checks: [],
});
const answered = ({ answers }) =>
  answers.flatMap(({ result, requests }) =>
    requests.map(({ id }) => [id, result.state, result.head_sha]),
  );

test("a new commit ends the old one's watch, and is the one meant by whoever asked since", () => {
  const watcher = watcherWith(request("before", 0, "aaaaaaa"), request("since", 5));
  expect(answered(settle(watcher, polled("MERGE_READY", "bbbbbbb", 10), at(11)))).toEqual([
    ["before", "HEAD_CHANGED", "aaaaaaa"],
    ["since", "MERGE_READY", "bbbbbbb"],
  ]);
});

test("a read does not answer whoever asked while it was under way", () => {
  const watcher = watcherWith(request("early", 0), request("late", 11));
  const settled = settle(watcher, polled("CI_FAILED", "aaaaaaa", 10), at(12));
  expect([answered(settled), settled.requests]).toEqual([
    [["early", "CI_FAILED", "aaaaaaa"]],
    [request("late", 11)],
  ]);
});

test.each([
  ["nothing has changed", [polled("CHAIR_REQUIRED", "aaaaaaa", 30)], at(10).toISOString()],
  [
    "something else blocks it",
    [{ ...polled("CHAIR_REQUIRED", "aaaaaaa", 30), summary: "A conflict." }],
    undefined,
  ],
  [
    "the checks ran again",
    [polled("PENDING", "aaaaaaa", 30), polled("CHAIR_REQUIRED", "aaaaaaa", 40)],
    undefined,
  ],
])("asked again when %s, only the same result is a repeat", (_, sightings, repeats) => {
  const first = polled("CHAIR_REQUIRED", "aaaaaaa", 10);
  let watcher = settle(watcherWith(request("first", 0)), first, first.began);
  watcher.requests.push(request("again", 20));
  for (const each of sightings) watcher = settle(watcher, each, each.began);
  expect(watcher.answers.map((each) => each.repeats)).toEqual([undefined, repeats]);
});

test("whatever is read, every request gets exactly one result", () => {
  const state = fc.constantFrom("PENDING", "MERGE_READY", "CI_FAILED", "MERGED", "ERROR");
  const step = fc.tuple(state, fc.constantFrom("aaaaaaa", "bbbbbbb", null), fc.nat(2));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
      let watcher = watcherWith();
      for (const [index, [state, sha, lateness]] of steps.entries()) {
        const time = index * 30;
        watcher.requests.push(request(index, time + lateness));
        watcher = expire(settle(watcher, polled(state, sha, time + 1), at(time + 2)), at(time + 3));
      }
      const ids = answered(expire(watcher, at(1000))).map(([id]) => id);
      expect(ids.sort((a, b) => a - b)).toEqual([...steps.keys()]);
    }),
    { seed: 1 },
  );
});
