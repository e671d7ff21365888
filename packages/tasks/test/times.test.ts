import { expect, test, vi } from "vitest";
import { parseTime } from "../src/times.ts";

const MOMENT = Date.UTC(2026, 4, 2, 15);

test.each([
  "2026-05-02T15:00:00Z",
  "2026-05-02T15:00:00 UTC",
  "2026-05-03T00:00:00.000000+09:00",
  "2026-05-03T00:00:00+0900",
  "2026-05-03T00:00:00+09",
  "2026-05-03T00:00:00 KST",
  "2026-05-03 00:00:00 KST",
  "2026-05-03 00:00:00,000",
  " 2026-05-03T00:00 ",
  "2026-05-03",
  "2026/05/03 00:00",
  "2026. 5. 3. 00:00",
  "20260502T150000Z",
  "Sat, 02 May 2026 15:00:00 GMT",
  "Sun May  3 00:00:00 KST 2026",
  MOMENT,
  MOMENT / 1000,
  `${MOMENT / 1000}.0`,
])("%j is one moment in Seoul", (time) => {
  vi.stubEnv("TZ", "Asia/Seoul");
  expect(parseTime(time)).toBe(MOMENT);
});

test.each([undefined, "", "yesterday", "task 12", "03/05/2026 10:00", "2026-13-45T00:00", 0, 12])(
  "%j is no time",
  (time) => {
    expect(parseTime(time)).toBeUndefined();
  },
);
