import { makeFolder, startServer } from "@anu/test-kit";
import { expect, test } from "vitest";
import { runAssertion } from "../../src/assertions/run.ts";

const LONG = "needle\n".repeat(500_000);
const projectRoot = makeFolder({
  "long.txt": LONG,
  "node_modules/.bin/red-tests": "#!/bin/sh\ncat long.txt\nexit 1\n",
});
const run = (command, timeoutSeconds = 60) =>
  runAssertion(command, { projectRoot, timeoutSeconds });

test.each([
  ["cat long.txt | grep -q needle", "passed"],
  ["cat long.txt | cat | grep -m1 needle | grep -q e # a comment", "passed"],
  ['test "$(cat long.txt | grep -m1 needle)" = needle', "passed"],
  ["cat <<E | grep -q a\na\nE", "passed"],
  ["! cat long.txt | grep -q thread", "passed"],
  ["! grep thread long.txt | grep -v test", "passed"],
  ['test "$(grep thread long.txt | grep -c .)" = 0', "passed"],
  ["cat long.txt | grep -q thread", "failed"],
  ["! cat long.txt | grep -q needle", "failed"],
  ["cat missing.txt | cat", "failed"],
  ["red-tests | grep -q needle", "failed"],
  ["! cat missing.txt | grep -q needle", "failed"],
  ['test "$(cat missing.txt | grep -c needle)" = 0', "failed"],
  ["grep -q thread long.txt; grep -q needle long.txt", "failed"],
  ["! cat long.txt | grep -q needle; grep -q needle long.txt", "failed"],
  ["cat long.txt | grep -q needle; ! grep -q thread long.txt", "passed"],
  ["grep -q thread long.txt && grep -q needle long.txt", "failed"],
])("%j has %s", async (command, kind) => {
  expect((await run(command)).kind).toBe(kind);
});

test("a reader that leaves early does not fail curl, and an HTTP error does", async () => {
  const server = await startServer(({ url }, response) =>
    response.writeHead(url === "/" ? 200 : 500).end(LONG),
  );
  const outcomes = [
    await run(`curl -sf ${server.url}/ | grep -q needle`),
    await run(`curl -sf ${server.url}/broken | cat`),
  ];
  server.close();
  expect(outcomes).toEqual([
    { kind: "passed", tail: "" },
    { kind: "failed", reason: "exited 22", tail: "" },
  ]);
});

test("only the end of the output is kept, with secrets masked", async () => {
  const { tail } = await run("cat long.txt; echo API_TOKEN=dummy >&2");
  expect(tail).toBe(`${"needle\n".repeat(14)}API_TOKEN=***`);
});

test("an assertion is ended at its time limit", async () => {
  expect(await run("sleep 60 | cat", 0.2)).toEqual({
    kind: "failed",
    reason: "timed out after 0.2 s",
    tail: "",
  });
});
