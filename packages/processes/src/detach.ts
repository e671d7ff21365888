import { spawn } from "node:child_process";
import { once } from "node:events";
import { ownCommand } from "./jobs.ts";
import { identifyProcess, type ProcessIdentity } from "./liveness.ts";

/**
 * Runs this binary again with other arguments, in a session of its own, so that it outlives this
 * process and its terminal. `env` is added to this process's; `undefined` removes a variable.
 * With `untilReady`, it returns once the new process has called `process.disconnect()` or ended.
 */
export async function startDetached(
  args: readonly string[],
  { cwd, env, untilReady }: { cwd?: string; env?: NodeJS.ProcessEnv; untilReady?: boolean } = {},
): Promise<ProcessIdentity> {
  // Not execa: it is made to wait for a child, and this one must outlive us with no pipe or handle.
  const [program, ...programArgs] = ownCommand(args);
  const child = spawn(program, programArgs, {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: untilReady ? ["ignore", "ignore", "ignore", "ipc"] : "ignore",
  });
  await once(child, "spawn");
  if (untilReady) await once(child, "disconnect");
  child.unref();
  return identifyProcess(child.pid);
}
