import { expect, test } from "vitest";
import { runLimited } from "../src/index.ts";
import { livenessOf } from "../src/liveness.ts";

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

const leaveGroup = (options) => `
  const child = require("node:child_process").spawn("sleep", ["600"], { detached: true, ${options} });
  console.log(child.pid);`;

test("a timeout ends a child that left the group and cleared its environment", async () => {
  const script = leaveGroup("env: {}, stdio: 'ignore'");
  const { kind, stdout } = await runLimited(process.execPath, ["-e", script], {
    timeoutSeconds: 3,
  });
  expect(kind).toBe("timed_out");
  await expect.poll(() => livenessOf({ pid: Number(stdout) }), { timeout: 30_000 }).toBe("dead");
});

test.each(["", "env: {}"])(
  "an orphan that holds the output open is no timeout (%s)",
  async (env) => {
    const script = `${leaveGroup(`stdio: "inherit", ${env}`).replace("600", "20")} child.unref();`;
    const outcome = await runLimited(process.execPath, ["-e", script], { timeoutSeconds: 15 });
    expect(outcome).toMatchObject({
      kind: "exited",
      exitCode: 0,
      stdout: expect.stringMatching(/^\d+\n$/),
    });
  },
);

test.runIf(process.platform === "linux")("a program's outputs are real pipes", async () => {
  const script = "test -p /dev/stdout && echo out > /dev/stdout && echo err > /dev/stderr";
  expect(await runLimited("sh", ["-c", script], { timeoutSeconds: 20 })).toMatchObject({
    stdout: "out\n",
    stderr: "err\n",
  });
});
