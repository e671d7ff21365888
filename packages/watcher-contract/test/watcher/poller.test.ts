import { defaultConfig } from "@anu/gate-config";
import { checkRun, makeFolder, pullRequest, standInGh } from "@anu/test-kit";
import { afterEach, expect, test, vi } from "vitest";
import { Poller } from "../../src/watcher/poller.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test.each([
  ["a long pause is cut short", pullRequest([checkRun("test")]), 6, true],
  ["a fresh read is not made again", pullRequest([checkRun("test")]), 4, false],
  ["a rate limit still holds", "API rate limit exceeded", 6, false],
])("when the time is up, %s", async (_, answer, secondsLater, isDue) => {
  vi.stubEnv("PATH", standInGh(answer).env.PATH);
  vi.useFakeTimers({ toFake: ["Date"] });
  const target = { name: "watch-7", pr_number: 7, directory: makeFolder() };
  const poller = new Poller(target, defaultConfig().watch);
  await poller.poll();
  await poller.poll();
  vi.setSystemTime(Date.now() + secondsLater * 1000);
  expect([poller.isDue(false), poller.isDue(true)]).toEqual([false, isDue]);
});
