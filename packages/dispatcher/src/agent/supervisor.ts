import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { readText } from "@anu/files";
import { identifyProcess } from "@anu/processes";
import {
  readRegistry,
  type TaskEntry,
  taskFiles,
  type Workspace,
  writeDispatchEvent,
} from "@anu/workspace";
import { failAttempt, patchAttempt } from "../attempt/registration.ts";
import { handOver, taskEnvironment } from "./command.ts";
import { keepLog } from "./log.ts";
import { relaySignals } from "./signals.ts";

/** How an agent ended. */
export type AgentExit = Pick<TaskEntry, "exit_code" | "exit_signal">;

/** A running agent. */
export interface SupervisedAgent {
  pid: number;
  /** Settles once the exit is on record. */
  exited: Promise<AgentExit>;
}

/** Where the agent's output is shown, besides its log. */
export interface Display {
  stdout: Writable;
  stderr: Writable;
  /** Lets an agent that gets the task in its arguments have the terminal, and so keep no log. */
  isTerminal: boolean;
}

const START_ADVICE: Record<string, string> = {
  ENOENT: "was not found; check the command after --",
  EACCES: "is not executable; check its permissions",
  E2BIG: "cannot take so long a {prompt}; use {task_file} or stdin",
};

/** Resolves when the agent has exited and its last output is in. */
async function exitOf(child: ChildProcess): Promise<AgentExit> {
  const closed = once(child, "close");
  await once(child, "exit");
  // A server that the agent left running holds the pipes open.
  await Promise.race([closed, sleep(500, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  return { exit_code: child.exitCode ?? undefined, exit_signal: child.signalCode ?? undefined };
}

/** Starts the agent of a task's current attempt, and records its process and then its exit. */
export async function startAgent(
  workspace: Workspace,
  taskId: string,
  [program = "", ...template]: readonly string[],
  shown?: Display,
): Promise<SupervisedAgent> {
  const { start_time, project_root, owner = program } = readRegistry(workspace).get(taskId) ?? {};
  const attempt = { workspace, taskId, startTime: start_time };
  const files = taskFiles(workspace, taskId);
  const { args, input } = handOver(template, readText(files.task), files.task);
  const isInteractive = input === undefined && shown?.isTerminal;

  let child: ChildProcess;
  try {
    child = spawn(program, args, {
      cwd: project_root,
      env: { ...process.env, ...taskEnvironment(workspace, taskId, owner), PWD: project_root },
      stdio: isInteractive ? "inherit" : "pipe",
      // As a group's leader, the agent can be found and stopped together with its tools.
      detached: !isInteractive,
    });
    await once(child, "spawn");
  } catch (cause) {
    const code = cause instanceof Error && "code" in cause ? String(cause.code) : String(cause);
    const advice = START_ADVICE[code] ?? `could not start (${code})`;
    throw await failAttempt(attempt, new Error(`${program}: ${advice}`, { cause }));
  }

  const identity = identifyProcess(child.pid);
  const exit = exitOf(child);
  const stopped = relaySignals(child, exit);
  // An agent need not read its input.
  child.stdin?.on("error", () => {}).end(input);
  for (const name of ["stdout", "stderr"] as const) {
    const stream = child[name];
    if (stream) keepLog(stream, files.log);
    if (shown) stream?.on("data", (chunk: Buffer) => shown[name].write(chunk));
  }
  await patchAttempt(attempt, () => ({ ...identity, supervisor: identifyProcess() }));

  const exited = Promise.all([exit, stopped]).then(async ([how, signal]) => {
    const now = new Date().toISOString();
    await patchAttempt(attempt, ({ status }) => ({
      ...how,
      exited_at: now,
      // Whoever pressed Ctrl-C knows, so there is no death to report.
      ...(signal === "SIGINT" &&
        status === "running" && {
          status: "cancelled",
          status_reason: "interrupted",
          end_time: now,
        }),
    }));
    writeDispatchEvent(workspace, taskId, { kind: "exited", ...how });
    return how;
  });
  return { pid: identity.pid, exited };
}
