import { mkdirSync, utimesSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { withLock } from "../src/index.ts";

test("waiters that find a dead holder's lock still take turns", { repeats: 7 }, async () => {
  const folder = makeFolder();
  const file = join(folder, "registry.json");
  mkdirSync(`${file}.lock`);
  utimesSync(`${file}.lock`, 1, 1);
  let count = 0;
  const waiters = Array.from({ length: 12 }, async (_, delay) => {
    // Each is one step of file work behind the last, so some see the old lock and meet the new.
    for (let step = 0; step < delay; step++) await stat(folder);
    await withLock(file, async () => {
      const seen = count;
      for (let step = 0; step < 12; step++) await stat(folder);
      count = seen + 1;
    });
  });
  await Promise.all(waiters);
  expect(count).toBe(12);
});
