import { join } from "node:path";
import { parseConfig } from "@anu/gate-config";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { checkConfig } from "../../src/index.ts";

test("the last good configuration holds even with a key that only another release knows", () => {
  const file = join(makeFolder({ "gate-config.json": "{" }), "gate-config.json");
  const lastGood = { ...parseConfig('{"hook": {"mode": "enforce"}}'), from_another_release: true };
  const { config, problem } = checkConfig(file, lastGood);
  expect(config.hook.mode).toBe("enforce");
  expect(problem).toContain("the last good configuration");
});
