import fc from "fast-check";
import { expect, test } from "vitest";
import { inKst } from "../src/index.ts";

test("a marker's time is the same moment, written at +09:00", () => {
  expect(inKst(Date.UTC(2026, 11, 31, 15, 4, 5, 6))).toBe("2027-01-01T00:04:05.006+09:00");
  const moments = fc.integer({ min: 0, max: 4e12 });
  fc.assert(
    fc.property(moments, (time) => Date.parse(inKst(time)) === time),
    { seed: 1 },
  );
});
