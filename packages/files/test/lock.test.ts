import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { LostLockError, withLock, writeText } from "../src/index.ts";

function deferred() {
  const result = {};
  result.promise = new Promise((resolve) => Object.assign(result, { resolve }));
  return result;
}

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

test.each([[["a.lock"]], [["a.lock", "a.lock.lock"]]])(
  "%j, dated in the future, is cleared",
  async (locks) => {
    const folder = makeFolder();
    const tomorrow = new Date(Date.now() + 86_400_000);
    for (const lock of locks) {
      mkdirSync(join(folder, lock));
      utimesSync(join(folder, lock), tomorrow, tomorrow);
    }
    await withLock(join(folder, "a"), () => writeText(join(folder, "a"), "new"));
    expect(readdirSync(folder)).toEqual(["a"]);
  },
);

test.each(["locked", "other"])(
  "a writer that lost its lock cannot write the %s file",
  async (name) => {
    const folder = makeFolder();
    const [locked, target] = [join(folder, "locked"), join(folder, name)];
    const [hasLock, wakesUp] = [deferred(), deferred()];
    const frozen = withLock(locked, async () => {
      hasLock.resolve();
      await wakesUp.promise;
      writeText(target, "first");
    });
    await hasLock.promise;
    rmSync(`${locked}.lock`, { recursive: true });
    await withLock(locked, () => writeText(target, "second"));
    wakesUp.resolve();
    await expect(frozen).rejects.toThrow(LostLockError);
    expect(readFileSync(target, "utf8")).toBe("second");
  },
);

test("work that outlives its lock may still write", async () => {
  const file = join(makeFolder(), "a");
  const released = deferred();
  const { later } = await withLock(file, () => ({
    later: released.promise.then(() => writeText(file, "later")),
  }));
  released.resolve();
  await later;
  expect(readFileSync(file, "utf8")).toBe("later");
});
