import type { ServerResponse } from "node:http";
import { join } from "node:path";
import {
  checkRun,
  makeFolder,
  makeRepository,
  pullRequest,
  runBinary,
  startServer,
  workspaceFiles,
  writeFiles,
} from "@anu/test-kit";
import { expect, onTestFinished, test } from "vitest";

type Reply = (response: ServerResponse) => void;

const json =
  (body: object, status = 200, headers = {}): Reply =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify(body));

/** GitHub's GraphQL answer, in which the checks hang below the last commit. */
function pull(nodes: object[], fields = {}): Reply {
  const rollup =
    nodes.length > 0 ? { contexts: { nodes, pageInfo: { hasNextPage: false } } } : null;
  const statusCheckRollup = { nodes: [{ commit: { statusCheckRollup: rollup } }] };
  const found = pullRequest([], { number: 7, statusCheckRollup, ...fields });
  return json({ data: { repository: { pullRequest: found } } });
}

const running = checkRun("test", "", { conclusion: null, completedAt: null });
const passed = checkRun("test", "SUCCESS");
const failed = checkRun("test", "FAILURE");
const rerun = { startedAt: "2026-01-05T10:06:00Z", completedAt: "2026-01-05T10:09:00Z" };
const queued = { ...running, status: "QUEUED", startedAt: null };
const deployed = { __typename: "StatusContext", context: "deploy", state: "SUCCESS" };
const LOG =
  "2026-01-05T10:04:00.0Z \x1b[31mexpected 3\x1b[0m\n2026-01-05T10:05:00.0Z ##[error]exit 1\n";

/** The real gh before a mock of GitHub, which gives the replies in turn and then repeats the last. */
async function github(replies: Reply[], settings = {}) {
  const folder = makeFolder();
  const socket = join(folder, "socket");
  const reads: number[] = [];
  const server = await startServer(({ url }, response) => {
    if (url === "/repos/acme/shop/actions/jobs/2/logs") return void response.end(LOG);
    replies[Math.min(reads.push(Date.now()), replies.length) - 1]?.(response);
  }, socket);
  onTestFinished(server.close);
  writeFiles(folder, { "config.yml": `version: 1\nhttp_unix_socket: ${socket}\n` });
  const env = {
    GH_CONFIG_DIR: folder,
    GH_HOST: "github.localhost",
    GH_TOKEN: "dummy",
    GH_NO_UPDATE_NOTIFIER: "1",
    DO_NOT_TRACK: "1",
  };
  const watch = { first_interval: 0.2, longest_interval: 0.2, ttl: 120, ...settings };
  const { root, git } = makeRepository(workspaceFiles({ watch }));
  git("remote", "add", "origin", "http://github.localhost/acme/shop.git");
  async function anu(line: string) {
    const { exitCode, stdout } = await runBinary("anu", [...line.split(" "), "--json"], {
      cwd: root,
      env,
    });
    return { exitCode, ...JSON.parse(stdout) };
  }
  return { anu, reads, requests: server.requests };
}

test.each([
  ["MERGE_READY", "checks pass", [pull([running, deployed]), pull([passed, deployed])]],
  [
    "MERGE_READY",
    "the list is empty just after a push",
    [pull([]), pull([]), pull([running]), pull([passed])],
  ],
  [
    "MERGE_READY",
    "a rerun turns green",
    [pull([failed, queued]), pull([{ ...passed, ...rerun }, failed])],
  ],
  [
    "MERGE_READY",
    "the connection drops",
    [(response) => response.destroy(), json({}, 502), pull([passed])],
  ],
  [
    "CI_FAILED",
    "a status fails",
    [pull([running]), pull([running, { ...deployed, state: "ERROR" }])],
  ],
  ["CHAIR_REQUIRED", "a review is due", [pull([passed], { reviewDecision: "REVIEW_REQUIRED" })]],
  [
    "HEAD_CHANGED",
    "someone pushes",
    [pull([running]), pull([passed], { headRefOid: "b".repeat(40) })],
  ],
  ["MERGED", "it is merged", [pull([running]), pull([running], { state: "MERGED" })]],
  ["CLOSED", "it is closed", [pull([running]), pull([running], { state: "CLOSED" })]],
])("%s when %s", async (state, _, replies) => {
  const { anu, requests } = await github(replies);
  const exitCode = state === "MERGE_READY" ? 0 : 1;
  expect(await anu("watch 7 --wait")).toMatchObject({ exitCode, state });
  expect(requests).toHaveLength(replies.length);
});

test("CI_FAILED has the check's name, link and log", async () => {
  const { anu } = await github([
    pull([{ ...failed, checkSuite: { workflowRun: { workflow: { name: "CI" } } } }]),
  ]);
  expect((await anu("watch 7 --wait")).failed_checks).toEqual([
    {
      name: "CI / test",
      link: "https://github.localhost/acme/shop/actions/runs/1/job/2",
      log_tail: "expected 3\n##[error]exit 1",
    },
  ]);
});

test("CHAIR_REQUIRED when no check ever appears", async () => {
  const { anu } = await github([pull([])], { no_checks_after: 1 });
  expect(await anu("watch 7 --wait")).toMatchObject({ exitCode: 1, state: "CHAIR_REQUIRED" });
});

test("LOOP_BOUNDARY when the ttl runs out", async () => {
  const { anu } = await github([pull([running])]);
  expect(await anu("watch 7 --wait --ttl 2")).toMatchObject({
    exitCode: 1,
    state: "LOOP_BOUNDARY",
  });
});

const secondaryLimit = json({ message: "You have exceeded a secondary rate limit." }, 403, {
  "retry-after": "2",
});
const hourlyLimit: Reply = (response) =>
  json({ errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }] }, 200, {
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000) + 2),
  })(response);

test.each([
  ["secondary", secondaryLimit],
  ["hourly", hourlyLimit],
])("the %s rate limit is waited out, for as long as GitHub says", async (_, limit) => {
  const { anu, reads } = await github([limit, pull([passed])], { rate_limit_pause: 600 });
  expect((await anu("watch 7 --wait")).state).toBe("MERGE_READY");
  expect(reads[1] - reads[0]).toBeGreaterThan(1900);
});

test("a bad token is an error at once", async () => {
  const { anu } = await github([json({ message: "Bad credentials" }, 401)]);
  expect(await anu("watch 7")).toEqual({
    exitCode: 2,
    error: expect.stringContaining("gh auth login"),
  });
});

test("twenty agents make the calls of one, and each gets one result", async () => {
  const replies = [pull([running])];
  const { anu, reads } = await github(replies, { first_interval: 3, longest_interval: 3 });
  const agents = Array.from({ length: 20 }, () => anu("watch 7 --wait"));
  await expect
    .poll(async () => (await anu("watch --list")).watchers, { timeout: 100_000, interval: 1000 })
    .toMatchObject([{ requests: 20 }]);
  replies[0] = pull([passed]);
  const results = await Promise.all(agents);
  expect(results).toEqual(Array(20).fill({ ...results[0], exitCode: 0, state: "MERGE_READY" }));
  const pauses = reads.slice(1).map((time, index) => time - reads[index]);
  expect(Math.min(...pauses)).toBeGreaterThanOrEqual(3000);
});
