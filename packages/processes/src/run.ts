import { execa } from "execa";
import { onExit } from "signal-exit";
import { endGroup } from "./tree.ts";

/** Where and for how long a program runs. */
export interface RunOptions {
  timeoutSeconds: number;
  cwd?: string;
  /** Added to this process's environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/** How a run ended. Arguments are never part of it, since they may hold a secret. */
export type RunOutcome = { stdout: string; stderr: string; durationMs: number } & (
  | { kind: "exited"; exitCode: number }
  | { kind: "timed_out" }
  | { kind: "killed"; signal: string }
  | { kind: "not_started"; reason: string }
);

/** Runs a program to its end or its time limit, and leaves none of its children behind. */
export async function runLimited(
  program: string,
  args: readonly string[],
  { timeoutSeconds, input, ...options }: RunOptions,
): Promise<RunOutcome> {
  const child = execa(program, args, {
    ...options,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    detached: true,
    reject: false,
    stripFinalNewline: false,
  });
  const end = (): void => {
    if (child.pid !== undefined) endGroup(child.pid);
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, timeoutSeconds * 1000);
  const forget = onExit(end);
  // A child that outlives the program would hold its output open.
  child.once("exit", end);
  const { stdout, stderr, durationMs, exitCode, signal, code } = await child;
  clearTimeout(timer);
  forget();

  const output = { stdout: stdout ?? "", stderr: stderr ?? "", durationMs: Math.round(durationMs) };
  if (timedOut) return { kind: "timed_out", ...output };
  if (exitCode !== undefined) return { kind: "exited", exitCode, ...output };
  if (signal) return { kind: "killed", signal, ...output };
  const reason = code === "ENOENT" ? "was not found" : `could not start (${code})`;
  return { kind: "not_started", reason: `${program} ${reason}`, ...output };
}
