import { channelSecrets, loadSecrets, rememberSecret, type Workspace } from "@anu/workspace";

function keyVariables(workspace: Workspace): string[] {
  const names = ["ANU_ORCHESTRATOR_KEY", "ANU_EXECUTOR_KEY"];
  for (const source of channelSecrets(loadSecrets(workspace) ?? {})) {
    if ("env" in source) names.push(source.env);
  }
  return names;
}

/** Runs `work` with the callback keys and the channels' secrets out of the environment. */
export async function withoutKeys<T>(workspace: Workspace, work: () => Promise<T>): Promise<T> {
  const removed: NodeJS.ProcessEnv = {};
  for (const name of keyVariables(workspace).filter((each) => each in process.env)) {
    removed[name] ??= process.env[name];
    rememberSecret(process.env[name]?.trim());
    delete process.env[name];
  }
  try {
    return await work();
  } finally {
    Object.assign(process.env, removed);
  }
}
