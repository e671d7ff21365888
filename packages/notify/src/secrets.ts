import { homedir } from "node:os";
import { readText } from "@anu/files";
import type { ChannelConfig, SecretSource } from "@anu/gate-config";
import { configuredPath, maskSecrets, type Workspace } from "@anu/workspace";
import { openChannel } from "./channels/list.ts";

/** A secret's value. One that is missing or empty is an error. */
export function readSecret(workspace: Workspace, source: SecretSource): string {
  if ("env" in source) {
    const value = process.env[source.env]?.trim();
    if (value) return value;
    throw new Error(
      `${source.env} is not set; set it where ANU runs, or keep the secret in a file`,
    );
  }
  const file = configuredPath(workspace, source.file, homedir());
  const value = readText(file, 1).trim();
  if (value) return value;
  throw new Error(`${file}: is empty; put the secret in it`);
}

/** Gives a function that hides secrets by their look, and the channels' own by their value. */
export function secretMasker(
  workspace: Workspace,
  configs: ChannelConfig[],
): (text: string) => string {
  const known = configs.map(openChannel).flatMap(({ secret }) => {
    try {
      const value = secret ? readSecret(workspace, secret) : "";
      // A server that quotes a webhook's address leaves out the host.
      return [value, /^https?:\/\/[^/]+\/(.{8,})/.exec(value)?.[1] ?? ""];
    } catch {
      // The delivery that needs this secret reports it.
      return [];
    }
  });
  return (text) => maskSecrets(text, known);
}
