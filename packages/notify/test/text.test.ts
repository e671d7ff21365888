import fc from "fast-check";
import { expect, test } from "vitest";
import { batchText } from "../src/text.ts";

test("a text fits its limit, splits no character, and keeps how a message opens and closes", () => {
  const body = fc.string({ unit: fc.constantFrom("😀", "가", "x", "\n"), size: "large" });
  const message = body.map((text) => ({
    id: "",
    kind: "alarm" as const,
    task_id: "task-1",
    title: "Stalled",
    body: `${text}Next`,
    recorded_at: "",
  }));
  const property = fc.property(
    message,
    fc.array(message),
    fc.integer({ min: 30, max: 400 }),
    (first, rest, limit) => {
      const text = batchText([first, ...rest], limit);
      expect([text.length <= limit, text.isWellFormed()]).toEqual([true, true]);
      expect(batchText([first], limit)).toMatch(/^Stalled\n.*Next$/s);
    },
  );
  fc.assert(property, { seed: 1 });
});
