import { defaultConfig } from "@anu/gate-config";
import { expect, test } from "vitest";
import { Pace } from "../../src/watcher/pace.ts";

test("pauses grow to the longest, and a rate limit without an end doubles its own", () => {
  const pace = new Pace(defaultConfig().watch);
  expect(Array.from({ length: 7 }, () => Math.round(pace.next()))).toEqual([
    5, 8, 11, 15, 15, 15, 15,
  ]);
  expect([pace.afterRateLimit(), pace.afterRateLimit(), pace.afterRateLimit(7)]).toEqual([
    60, 120, 7,
  ]);
});
