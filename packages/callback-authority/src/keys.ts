import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { withLock, writeText } from "@anu/files";
import {
  agentKeyFile,
  agentKeyFiles,
  findAgentKeys,
  findOrchestratorKey,
  ignoreMemory,
  type KeyPlaces,
  orchestratorKeyFile,
  prepareMemory,
  readKeyFile,
} from "@anu/workspace";
import type { CallbackContext } from "./context.ts";
import { fingerprint } from "./digest.ts";

/** The orchestrator's key, and each key that may be the agent's. */
export interface Keys {
  orchestrator: string;
  agents: string[];
}

/** The context's keys, and whether ANU may make a missing one: only its own scheduler would know it. */
function placesOf({ workspace, config, env }: CallbackContext): KeyPlaces & { generates: boolean } {
  const places = { workspace, settings: config.callback, env };
  for (const file of [orchestratorKeyFile(places), ...agentKeyFiles(places)]) {
    if (existsSync(file) && statSync(file).mode & 0o077) {
      throw new Error(`${file}: others can read this key; run \`chmod 600\` on it`);
    }
    if (/[^!-~]/.test(readKeyFile(file) ?? "")) {
      throw new Error(`${file}: is not one key; put the key alone in it, as plain text`);
    }
  }
  return { ...places, generates: config.callback.scheduler === "local" };
}

function generateKey({ workspace }: CallbackContext, file: string): Promise<string> {
  prepareMemory(workspace);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  ignoreMemory(workspace);
  return withLock(file, () => {
    const existing = readKeyFile(file);
    if (existing) return existing;
    const key = randomBytes(16).toString("hex");
    writeText(file, `${key}\n`, 0o600);
    return key;
  });
}

async function orchestratorKey(context: CallbackContext): Promise<string> {
  const places = placesOf(context);
  const file = orchestratorKeyFile(places);
  const key = findOrchestratorKey(places);
  if (key && findAgentKeys(places).includes(key)) {
    throw new Error(
      `the orchestrator's key and an agent's are the same (${fingerprint(key)}), so that agent would collect its own work; give each its own`,
    );
  }
  if (key) return key;
  if (places.settings.orchestrator_key_file) {
    throw new Error(`${file}: missing or empty; put the orchestrator's key in it`);
  }
  if (places.generates) return generateKey(context, file);
  throw new Error(
    "the orchestrator's key is unknown; set ANU_ORCHESTRATOR_KEY or callback.orchestrator_key_file",
  );
}

/** The one key that a callback may be registered under. Any other is refused. */
export async function sendingKey(context: CallbackContext): Promise<string> {
  const key = await orchestratorKey(context);
  const file = orchestratorKeyFile(placesOf(context));
  if ((readKeyFile(file) ?? key) === key) return key;
  throw new Error(
    `ANU_ORCHESTRATOR_KEY is not the orchestrator's key, which is in ${file}; unset it, or put it in that file`,
  );
}

async function agentKeys(context: CallbackContext, owner?: string): Promise<string[]> {
  const places = placesOf(context);
  const own =
    context.env.ANU_EXECUTOR_KEY?.trim() || (owner && readKeyFile(agentKeyFile(places, owner)));
  if (own) return [own];
  const unread = agentKeyFiles(places).find((file) => !readKeyFile(file));
  if (unread) throw new Error(`${unread}: missing or empty; put that agent's key in it`);
  // Nothing says which agent did the task, so every agent is asked about.
  const all = findAgentKeys(places);
  if (all.length > 0) return all;
  if (places.generates) return [await generateKey(context, agentKeyFile(places, owner ?? "agent"))];
  throw new Error("the agent's key is unknown; set ANU_EXECUTOR_KEY or callback.agent_key_files");
}

/** The keys to ask the scheduler with about a callback of the agent `owner`, if that is known. */
export async function verifyingKeys(context: CallbackContext, owner?: string): Promise<Keys> {
  return { orchestrator: await orchestratorKey(context), agents: await agentKeys(context, owner) };
}
