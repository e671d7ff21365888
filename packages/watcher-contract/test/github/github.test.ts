import { writeFileSync } from "node:fs";
import { makeFolder, makeRepository } from "@anu/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { failureOf } from "../../src/github/gh.ts";
import { failureTail, fetchLogTail } from "../../src/github/log-tail.ts";
import { targetOf } from "../../src/index.ts";

test.each([
  [
    "< Retry-After: 3\n",
    "HTTP 403: You have exceeded a secondary rate limit.",
    { kind: "rate_limited", retryAfterSeconds: 3 },
  ],
  [
    "< X-Ratelimit-Remaining: 0\n< X-Ratelimit-Reset: 90\n",
    "GraphQL: API rate limit exceeded",
    { kind: "rate_limited", retryAfterSeconds: 90 },
  ],
  [
    "< X-Ratelimit-Remaining: 9\n< X-Ratelimit-Reset: 90\n",
    "HTTP 429",
    { kind: "rate_limited", retryAfterSeconds: undefined },
  ],
  ["", 'Post "https://api.github.com/graphql": EOF', { kind: "unreachable" }],
  ["", "stream error: stream ID 1; INTERNAL_ERROR; received from peer", { kind: "unreachable" }],
  ["", "invalid character '<' looking for beginning of value", { kind: "unreachable" }],
  ["", "dial tcp: connect: network is unreachable", { kind: "unreachable" }],
  ["", "HTTP 502: Bad Gateway", { kind: "unreachable" }],
  ['{"name": "rate limit tests"}\n', "HTTP 401: Bad credentials", { kind: "refused" }],
])("after the trace %j, gh's %j is %j", (trace, message, failure) => {
  const stderr = `${trace}* Request took 2ms\n${message}\n`;
  expect(failureOf({ kind: "exited", exitCode: 1, stderr }, new Date(0))).toEqual({
    ...failure,
    reason: `gh: ${message}`,
  });
});

test("a log's tail ends at its last error, without times, colours or tokens", () => {
  const lines = [
    ...Array(100).fill("ok"),
    `\x1b[31mghs_${"a".repeat(36)}\x1b[0m\b`,
    "##[error]exit 1",
    "clean-up",
  ];
  const tail = failureTail(
    lines.map((line) => `2026-01-05T10:00:00.1234567Z ${line}\r\n`).join(""),
  );
  expect(tail.split("\n")).toEqual([...Array(28).fill("ok"), "ghs_***", "##[error]exit 1"]);
});

test.each([
  ["runs/1", "run view 1 --log-failed --repo github.localhost/acme/shop"],
  ["runs/1/job/2", "run view 1 --log-failed --repo github.localhost/acme/shop --job 2"],
])("without a job's own log, that of %s comes from `gh %s`", async (path, call) => {
  const folder = makeFolder();
  const script = `#!/bin/sh\n[ $1 = run ] && printf 'test\\tRun\\t2026-01-05T10:00:00.1Z %s' "$*"`;
  writeFileSync(`${folder}/gh`, script, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const home = "https://github.localhost/acme/shop";
  expect(await fetchLogTail(`${home}/actions/${path}`, `${home}/pull/7`, folder)).toBe(call);
});

test("a number, a URL and --repo name one watcher for one pull request", async () => {
  const { root, git } = makeRepository();
  git("remote", "add", "origin", "git@github.localhost:Acme/shop.git");
  const nameOf = async (pr, repo) => (await targetOf(pr, root, repo)).name;
  const name = await nameOf("7");
  expect(await nameOf("https://github.localhost/acme/shop/pull/7/files")).toBe(name);
  expect(await nameOf("#7", "acme/shop")).toBe(name);
  expect(await nameOf("7", "acme/docs")).not.toBe(name);
});
