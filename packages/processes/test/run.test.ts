import { expect, test } from "vitest";
import { runLimited } from "../src/index.ts";

const shell = (script, options) =>
  runLimited("sh", ["-c", script], { timeoutSeconds: 60, ...options });

test("gives the exit code and both streams", async () => {
  expect(await shell("cat; echo b >&2; exit 3", { input: "a" })).toEqual({
    kind: "exited",
    exitCode: 3,
    stdout: "a",
    stderr: "b\n",
    durationMs: expect.any(Number),
  });
});

test("a timeout ends the children that hold the output open", async () => {
  expect((await shell("sleep 600 & sleep 600", { timeoutSeconds: 0.2 })).kind).toBe("timed_out");
});

test("a child left in the background does not delay the result", async () => {
  expect(await shell("sleep 600 & echo up")).toMatchObject({ kind: "exited", stdout: "up\n" });
});

test("names a program that is missing", async () => {
  expect(await runLimited("no-such-program", [], { timeoutSeconds: 5 })).toMatchObject({
    kind: "not_started",
    reason: "no-such-program was not found",
  });
});
