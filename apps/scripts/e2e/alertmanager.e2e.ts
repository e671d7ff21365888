import { join } from "node:path";
import { makeFolder, runBinary, startServer, workspaceFiles } from "@anu/test-kit";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";

const PATIENTLY = { timeout: 60_000, interval: 200 };

/** Starts the real server on loopback, with clustering off, and has it notify `webhook`. */
async function startAlertmanager(url: string, webhook: string) {
  const route = { receiver: "test", group_by: ["task_id"], group_wait: "0s", group_interval: "1s" };
  const receivers = [{ name: "test", webhook_configs: [{ url: webhook, send_resolved: true }] }];
  const folder = makeFolder({ "config.yml": JSON.stringify({ route, receivers }) });
  const args = [
    `--config.file=${join(folder, "config.yml")}`,
    `--storage.path=${folder}`,
    `--web.listen-address=${new URL(url).host}`,
    "--cluster.listen-address=",
  ];
  const server = execa("prometheus-alertmanager", args);
  const stop = async () => server.kill("SIGKILL") && (await server.catch(() => {}));
  onTestFinished(async () => void (await stop()));
  await Promise.race([server, vi.waitFor(() => fetch(`${url}/-/ready`), PATIENTLY)]);
  return stop;
}

test("an alarm outlasts an outage and a restart of Alertmanager, fires, and resolves", async () => {
  const placeholder = await startServer(() => {});
  const { url } = placeholder;
  placeholder.close();
  const receiver = await startServer((_, response) => response.end());
  onTestFinished(receiver.close);
  const cwd = makeFolder({
    ...workspaceFiles({ notify: [{ kind: "alertmanager", url, labels: { team: "billing" } }] }),
    ".anu/memory/task-timers.json": JSON.stringify({ tasks: { "task-7": { status: "running" } } }),
  });
  const anu = (...args: string[]) => runBinary("anu", args, { cwd });
  const active = async () => (await fetch(`${url}/api/v2/alerts`)).json();
  const notified = () => receiver.requests.map(({ body }) => JSON.parse(body).status);
  const firing = {
    labels: {
      alertname: "AnuAgentStalled",
      task_id: "task-7",
      severity: "critical",
      team: "billing",
    },
    annotations: { summary: "ALARM: task-7 is stalled" },
  };

  expect((await anu("watchdog")).stderr).toContain("alertmanager: could not be reached");
  const stop = await startAlertmanager(url, receiver.url);
  await anu("watchdog");
  expect(await active()).toMatchObject([firing]);
  await vi.waitFor(() => expect(notified()).toEqual(["firing"]), PATIENTLY);

  // Alertmanager keeps its alerts only in memory.
  await stop();
  await startAlertmanager(url, receiver.url);
  await anu("watchdog");
  expect(await active()).toMatchObject([firing]);
  await vi.waitFor(() => expect(notified()).toEqual(["firing", "firing"]), PATIENTLY);

  await anu("task", "heartbeat", "task-7");
  expect(await anu("watchdog")).toMatchObject({ exitCode: 0, stderr: "" });
  expect(await active()).toEqual([]);
  await vi.waitFor(() => expect(notified()).toEqual(["firing", "firing", "resolved"]), PATIENTLY);

  await anu("task", "escalate", "task-7", "--reason", "No database.");
  expect(await active()).toMatchObject([
    { labels: { alertname: "AnuEscalation" }, annotations: { description: "No database." } },
  ]);
});
