import { realpathSync } from "node:fs";
import { AGENTS, type AgentName, type SampleCall } from "@anu/agent-hooks";
import { withScratchFolder, writeJson } from "@anu/files";
import type { HookMode } from "@anu/gate-config";
import { type RunOutcome, runLimited } from "@anu/processes";
import { type Workspace, workspaceAt } from "@anu/workspace";

/** A made-up tool call, the agent that it seems to come from, and further variables. */
export interface Probe extends SampleCall {
  agent: AgentName;
  env?: NodeJS.ProcessEnv;
}

/** Does `work` in a temporary workspace that has every rule in one mode. */
export function withScratchWorkspace<T>(
  mode: HookMode,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  return withScratchFolder((folder) => {
    const workspace = workspaceAt(realpathSync(folder));
    writeJson(workspace.config, { hook: { mode } });
    return work(workspace);
  });
}

/** Starts the hook as an agent would, free of this process's own task, contract and keys. */
export function sendProbe(
  [program, ...args]: [string, ...string[]],
  probe: Probe,
): Promise<RunOutcome> {
  const { cwd } = probe;
  const agent = AGENTS[probe.agent];
  const { projectVariable } = agent.settings;
  const input = JSON.stringify(agent.samplePayload(probe));
  const inherited = Object.keys(process.env).filter((name) => name.startsWith("ANU_"));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    // No task has this id. With none, the probe would be a heartbeat of the task that works here.
    ANU_TASK_ID: "-",
    ...(projectVariable && { [projectVariable]: cwd }),
    ...probe.env,
  };
  return runLimited(program, args, { cwd, env, input, timeoutSeconds: 30 });
}

/** How a run of the hook went wrong, if it did. */
export function failureOf(outcome: RunOutcome): string | undefined {
  if (outcome.kind === "not_started") return outcome.reason;
  if (outcome.kind !== "exited") return outcome.kind.replace("_", " ");
  if (outcome.exitCode === 0) return undefined;
  const lines = outcome.stderr.trim().split("\n");
  return `exit ${outcome.exitCode}: ${lines.find((line) => /^\w*Error/.test(line)) ?? lines[0]}`;
}
