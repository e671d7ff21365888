import { expect, test } from "vitest";
import { requireKey } from "../../src/schedulers/cokacdir.ts";
import { keyVerifier } from "../../src/schedulers/local.ts";

test("the local scheduler's verifier is cokacdir's", () => {
  expect(keyVerifier("0A1B2C3D", 1000000001, "a".repeat(16))).toBe(
    "54e467f5e65f411bdc02bdc87b9b584a1f5f3bb4f213e454c0a619aa77c41659",
  );
});

test.each([
  ["--cron hello --key anu --once", undefined],
  ["--cron hello --key self --key-stdin", "anu\n"],
])("the call %j may run", (line, input) => {
  expect(() => requireKey({ args: line.split(" "), input }, "anu")).not.toThrow();
});

test.each([
  ["--cron hello", undefined],
  ["--cron hello --key self", undefined],
  ["--cron hello --key anu --key self", undefined],
  ["--cron hello --key anu --key-file anu", undefined],
  ["--cron hello --key anu --key-stdin", "self\n"],
  ["--key self --cron --key anu", undefined],
])("the call %j is refused", (line, input) => {
  expect(() => requireKey({ args: line.split(" "), input }, "anu")).toThrow("nothing ran");
});
