import { expect, test } from "vitest";
import { benchmark } from "../src/bench/soak.ts";

test("among 100 dispatched agents, each death gets one alarm and nothing else gets any", async () => {
  const checked = (await benchmark([])).filter(({ target }) => target);
  expect(checked.map(({ what, value }) => [what, value])).toEqual([
    ["False alarms", "0"],
    ["Missed deaths", "0"],
    ["Deaths with a second alarm", "0"],
    ["Tasks left in the wrong status", "0"],
  ]);
});
