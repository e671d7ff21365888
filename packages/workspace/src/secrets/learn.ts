import type { Config } from "@anu/gate-config";
import { agentKeyFiles, orchestratorKeyFile, readKeyFile } from "../keys.ts";
import type { Workspace } from "../locate.ts";
import { configuredPath } from "../paths.ts";
import { rememberSecret } from "./known.ts";

/** The parts of a configuration that say where secrets are kept. */
export type SecretSettings = Partial<Pick<Config, "callback" | "notify">>;

/** Makes `maskSecrets` hide a workspace's callback keys and its channels' secrets from now on. */
export function learnSecrets(workspace: Workspace, config: SecretSettings = {}): void {
  const { env } = process;
  const places = { workspace, env, settings: config.callback ?? { agent_key_files: {} } };
  const files = [
    orchestratorKeyFile(places),
    ...(unlessUnreadable(() => agentKeyFiles(places)) ?? []),
  ];
  for (const channel of config.notify ?? []) {
    if (channel.kind === "command") continue;
    const source = channel.kind === "slack" ? channel.webhook : channel.token;
    if (!source) continue;
    if ("env" in source) rememberSecret(env[source.env]?.trim());
    else files.push(configuredPath(workspace, source.file, env.HOME ?? "~"));
  }
  for (const file of files) rememberSecret(unlessUnreadable(() => readKeyFile(file)));
}

/** The command that needs a file reports that it cannot be read. Masking goes on without it. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
