import { makeFolder, runBinary } from "@anu/test-kit";
import { expect, test } from "vitest";

test("a mistaken call exits 2, with one JSON document when that was asked for", async () => {
  const { exitCode, stdout } = await runBinary("anu", ["--json"], { cwd: makeFolder() });
  expect([exitCode, JSON.parse(stdout)]).toEqual([2, { error: "unknown option '--json'" }]);
});
