import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { parseConfig } from "@anu/gate-config";
import { makeFolder, startServer } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  deliverWaiting,
  type Message,
  queueMessages,
  sendMessage,
  tryChannels,
} from "../src/index.ts";
import { outboxFile, readOutbox } from "../src/outbox.ts";

const TOKEN = "77:quiet-horse-staple";
const alarm = (task_id: string, body = "It died."): Message => ({
  kind: "alarm",
  task_id,
  title: `${task_id} is stalled`,
  body,
});
const channels = (...notify: object[]) => parseConfig(JSON.stringify({ notify })).notify;

/** A channel of the given kind, and a server that gives the listed answers and then accepts. */
async function stage(
  kind: string,
  ...answers: ((response: ServerResponse, url: string) => void)[]
) {
  const accepted: string[] = [];
  const server = await startServer(({ url, body }, response) => {
    const answer = answers.shift();
    if (answer) return answer(response, url);
    accepted.push(body);
    response.end("ok");
  });
  onTestFinished(server.close);
  const { url } = server;
  const workspace = workspaceAt(
    makeFolder({ token: `${TOKEN}\r\n`, webhook: `${url}/services/${TOKEN}` }),
  );
  const entry = {
    kind,
    ...{
      telegram: { url, token: { file: "token" }, chat_id: -42 },
      slack: { webhook: { file: "webhook" } },
      alertmanager: { url, token: { file: "token" }, labels: { team: "core" } },
    }[kind],
  };
  return { workspace, server, accepted, entry, notify: channels(entry) };
}

describe.each(["telegram", "slack", "alertmanager"])("%s", (kind) => {
  test.each<[string, (response: ServerResponse, url: string) => void, string]>([
    [
      "a 500 that quotes the address",
      (response, url) => response.writeHead(500).end(url),
      "answered 500",
    ],
    ["a 429 with no time", (response) => response.writeHead(429).end(), "answered 429"],
    [
      "a redirect",
      (response) => response.writeHead(302, { location: "/login" }).end(),
      "answered 302",
    ],
    ["a hang", () => {}, "gave no answer in 2 s"],
    ["a dropped connection", (response) => response.destroy(), "could not be reached"],
  ])("keeps an alarm through %s, and shows no token", async (_, answer, cause) => {
    const { workspace, entry, notify, accepted } = await stage(kind, answer);
    await queueMessages(workspace, notify, [
      alarm("task-1", `TG=${kind === "slack" ? `services/${TOKEN}` : TOKEN}`),
    ]);
    const failed = await deliverWaiting(
      workspace,
      channels({ ...entry, timeout: cause.includes("no answer") ? 2 : 60 }),
    );
    expect(failed).toEqual([{ channel: kind, error: expect.stringContaining(cause) }]);
    const stored = readFileSync(outboxFile(workspace, kind), "utf8");
    expect(await deliverWaiting(workspace, notify)).toEqual([{ channel: kind }]);
    expect(accepted).toEqual([expect.stringContaining("task-1 is stalled")]);
    expect(JSON.stringify([failed, stored, accepted])).not.toContain("horse");
  });

  test("keeps an alarm through an outage", async () => {
    const [down, up] = [await stage(kind), await stage(kind)];
    down.server.close();
    await queueMessages(down.workspace, down.notify, [alarm("task-1")]);
    expect(await deliverWaiting(down.workspace, down.notify)).toEqual([
      { channel: kind, error: "could not be reached (ECONNREFUSED)" },
    ]);
    const webhook = { file: join(up.workspace.directory, "webhook") };
    await deliverWaiting(
      down.workspace,
      kind === "slack" ? channels({ kind, webhook }) : up.notify,
    );
    expect(up.accepted).toEqual([expect.stringContaining("task-1 is stalled")]);
  });

  test("waits as long as a 429 asks", async () => {
    const { workspace, notify, server, accepted } = await stage(kind, (response) =>
      kind === "telegram"
        ? response.writeHead(429).end('{"ok":false,"parameters":{"retry_after":900}}')
        : response.writeHead(429, { "retry-after": "900" }).end(),
    );
    await queueMessages(workspace, notify, [alarm("task-1")]);
    await deliverWaiting(workspace, notify);
    await deliverWaiting(workspace, notify);
    expect(server.requests).toHaveLength(1);
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 901_000);
    onTestFinished(() => clock.mockRestore());
    await deliverWaiting(workspace, notify);
    expect(accepted).toHaveLength(1);
  });
});

test("Telegram gets plain text, and many deaths in one message that names them all", async () => {
  const { workspace, notify, server } = await stage("telegram");
  const ids = Array.from({ length: 300 }, (_, index) => `task-${index}`);
  await queueMessages(
    workspace,
    notify,
    ids.map((id) => alarm(id)),
  );
  await deliverWaiting(workspace, notify);
  expect(server.requests.map(({ url, body }) => [url, JSON.parse(body)])).toEqual([
    [
      `/bot${TOKEN}/sendMessage`,
      {
        chat_id: -42,
        text: `300 alarms. Run \`anu status\` for the details.\n${ids.join(" ")}`,
        link_preview_options: { is_disabled: true },
      },
    ],
  ]);
});

test("Slack gets other people's text escaped", async () => {
  const { workspace, notify, accepted } = await stage("slack");
  await sendMessage(workspace, notify, alarm("task-1", "<!channel> a && b"));
  expect(JSON.parse(accepted.join()).text).toBe(
    "task-1 is stalled\n&lt;!channel&gt; a &amp;&amp; b",
  );
});

test("Alertmanager hears an alarm again until it is resolved, under the same labels", async () => {
  const { workspace, notify, accepted } = await stage("alertmanager");
  await sendMessage(workspace, notify, alarm("task-1"));
  await deliverWaiting(workspace, notify);
  await sendMessage(workspace, notify, { ...alarm("task-1"), kind: "recovery" });
  await deliverWaiting(workspace, notify);
  const alerts = accepted.flatMap((body) => JSON.parse(body));
  expect(alerts.map(({ endsAt }) => Date.parse(endsAt) > Date.now())).toEqual([true, true, false]);
  expect(alerts[0].labels).toMatchObject({
    alertname: "AnuAgentStalled",
    task_id: "task-1",
    team: "core",
  });
  expect(alerts[2].labels).toEqual(alerts[0].labels);
});

test("only the channel that failed is tried again, and two senders send once", async () => {
  const { workspace, entry, accepted } = await stage("slack", (response) =>
    response.writeHead(503).end(),
  );
  const notify = channels(entry, { kind: "command", command: "cat >> inbox" });
  const messages = [{ ...alarm("task-1"), id: "one" }];
  await queueMessages(workspace, notify, messages);
  await deliverWaiting(workspace, notify);
  await queueMessages(workspace, notify, messages);
  await Promise.all([deliverWaiting(workspace, notify), deliverWaiting(workspace, notify)]);
  expect(accepted).toHaveLength(1);
  expect(JSON.parse(readFileSync(join(workspace.directory, "inbox"), "utf8"))).toEqual({
    schema: "anu.notification.v1",
    kind: "alarm",
    text: "task-1 is stalled\nIt died.",
    messages: [{ ...messages[0], recorded_at: expect.any(String) }],
  });
});

test("a message that a channel rejects is kept, and does not hold up the next", async () => {
  const { workspace, notify, accepted } = await stage("slack", (response) =>
    response.writeHead(400).end(),
  );
  await queueMessages(workspace, notify, [
    { ...alarm("task-1"), kind: "watcher" },
    alarm("task-2"),
  ]);
  await deliverWaiting(workspace, notify);
  expect(accepted).toEqual([expect.stringContaining("task-2")]);
  expect(readOutbox(workspace, "slack").waiting).toMatchObject([{ task_id: "task-1" }]);
});

test("trying the channels says what is wrong with each", async () => {
  const { workspace, entry } = await stage("telegram");
  const notify = channels(
    entry,
    { kind: "slack", webhook: { env: "NO_SUCH_WEBHOOK" } },
    { kind: "command", command: ["no-such-pager"] },
    { kind: "command", name: "mail", command: "echo no relay >&2; exit 3" },
  );
  expect(await tryChannels(workspace, notify)).toEqual([
    { channel: "telegram" },
    { channel: "slack", error: expect.stringMatching(/^NO_SUCH_WEBHOOK is not set/) },
    { channel: "command", error: "no-such-pager was not found" },
    { channel: "mail", error: "exited 3 no relay" },
  ]);
});

test.each([
  [{ kind: "telegram", chat_id: 1, token: TOKEN }, "notify[0].token must name its secret"],
  [{ kind: "telegram", chat_id: 1, token: { env: TOKEN } }, "must be the name of a variable"],
  [{ kind: "alertmanager", url: `http://me:${TOKEN}@127.0.0.1` }, "no password in it"],
  [{ type: "slack" }, "must give a kind"],
])("the configuration refuses %j without repeating it", (entry, message) => {
  expect(() => channels(entry)).toThrow(message);
  expect(() => channels(entry)).not.toThrow("horse");
});
