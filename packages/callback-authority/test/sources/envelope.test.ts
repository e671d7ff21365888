import fc from "fast-check";
import { expect, test } from "vitest";
import { formatEnvelope, parseEnvelope } from "../../src/sources/envelope.ts";

const envelope = {
  task_id: "task-1",
  result_path: "memory/events/task-1.result.json",
  report_path: "memory/reports/task-1.md",
  collector_role: "ANU 본체",
  callback_kind: "normal",
  owner_key: "sha256:0123456789ab",
  canonical_root: "/srv/shop",
  sha256: "0".repeat(64),
};

test("an envelope reads back as it was written, whatever its root is called", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (name) => {
      const written = { ...envelope, canonical_root: `/${name}/.anu` };
      expect(parseEnvelope(formatEnvelope(written))).toEqual(written);
    }),
    { seed: 1 },
  );
});

test("one that was typed by hand reads the same", () => {
  const prompt = '[콜백] done\r\n\r\n- Task_ID = `task-1`\r\n  owner_key="abc"\r\nsha256=\r\n';
  expect(parseEnvelope(prompt)).toEqual({ task_id: "task-1", owner_key: "abc" });
  expect(parseEnvelope("Water the plants")).toBeUndefined();
});

test.each([
  ["가".repeat(1300), "past the limit of 3900"],
  ["/srv\nowner_key=other", "has a line break"],
])("one that is too long or has a line break is refused (%#)", (canonical_root, cause) => {
  expect(() => formatEnvelope({ ...envelope, canonical_root })).toThrow(cause);
});
