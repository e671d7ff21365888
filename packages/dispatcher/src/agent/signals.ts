import type { ChildProcess } from "node:child_process";
import { endGroup } from "@anu/processes";

const GRACE_MS = 5000;
/** Libraries that tidy up on a signal raise it again at once, which is no second Ctrl-C. */
const ECHO_MS = 250;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Passes stop signals on to the agent and its tools until it exits. Gives the first that came. */
export async function relaySignals(
  agent: ChildProcess,
  exit: Promise<unknown>,
  hasTerminal: boolean,
): Promise<NodeJS.Signals | undefined> {
  // An agent that has the terminal shares this process's group, and gets Ctrl-C itself.
  const send = (signal: NodeJS.Signals): void => {
    if (hasTerminal) agent.kill(signal);
    else if (agent.pid) endGroup(agent.pid, signal);
  };
  let received: NodeJS.Signals | undefined;
  let receivedAt = 0;
  const relay = (signal: NodeJS.Signals): void => {
    if (hasTerminal && signal === "SIGINT") return;
    if (signal === received && performance.now() - receivedAt < ECHO_MS) return;
    receivedAt = performance.now();
    send(received ? "SIGKILL" : signal);
    received ??= signal;
    setTimeout(() => send("SIGKILL"), GRACE_MS).unref();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, relay);
  await exit;
  for (const signal of STOP_SIGNALS) process.off(signal, relay);
  if (received) send("SIGKILL");
  return received ?? (hasTerminal && agent.signalCode === "SIGINT" ? "SIGINT" : undefined);
}
