import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runLimited } from "@anu/processes";
import { maskSecrets, tailOf } from "@anu/workspace";
import * as z from "zod";
import type { CallbackContext } from "../context.ts";
import { jsonLine } from "../sources/history.ts";
import { SCHEDULE_ID, type Scheduler } from "./scheduler.ts";

/** A call to cokacdir, as it is about to run. */
export interface Call {
  args: string[];
  input?: string;
}

/** cokacdir answers a wrong key as it answers an unknown schedule. */
const NOT_YOURS = "schedule not found or access denied";

const registration = z.object({ status: z.literal("ok"), id: z.string().regex(SCHEDULE_ID) });
const history = z.object({ status: z.literal("ok"), count: z.int().min(0) });

/** Refuses a call that cokacdir would run under any other key. There, the last key flag wins. */
export function requireKey({ args, input }: Call, key: string): void {
  const text = { type: "string" } as const;
  const options = { cron: text, at: text, chat: text, key: text, "key-file": text };
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags = tokens.flatMap((token) => (token.kind === "option" ? token : []));
  const last = flags.findLast(({ name }) => ["key", "key-file", "key-stdin"].includes(name));
  const used = last?.name === "key-stdin" ? input?.trim() : last?.value;
  if (used === key && last?.name !== "key-file") return;
  throw new Error("the callback would not be registered under the orchestrator's key; nothing ran");
}

/** The scheduler of cokacdir, found on the PATH. */
export function cokacdir({ config: { callback: settings }, env }: CallbackContext): Scheduler {
  async function run({ args, input }: Call, key = ""): Promise<string> {
    const outcome = await runLimited("cokacdir", args, {
      input,
      env: { ...env, ANU_ORCHESTRATOR_KEY: undefined, ANU_EXECUTOR_KEY: undefined },
      timeoutSeconds: settings.timeout,
    });
    switch (outcome.kind) {
      case "not_started":
        throw new Error(`${outcome.reason}; install it, or set callback.scheduler to "local"`);
      case "timed_out":
        throw new Error(`cokacdir gave no answer within ${settings.timeout} s`);
      case "killed":
        throw new Error(`cokacdir was ended by ${outcome.signal}`);
      case "exited": {
        if (outcome.exitCode === 0) return outcome.stdout;
        const message = tailOf(maskSecrets(outcome.stderr, [key]), { characters: 300 });
        throw new Error(`cokacdir exited ${outcome.exitCode}: ${message.replace(/\s+/g, " ")}`);
      }
    }
  }

  /** The output is never quoted in an error, since its `hint` may hold the key. */
  async function ask<T>(call: Call, key: string, schema: z.ZodType<T>): Promise<T> {
    const answer = jsonLine(await run(call, key), schema);
    if (answer) return answer;
    throw new Error(`cokacdir's answer to ${call.args[0]} is not the JSON that was expected`);
  }

  let version: Promise<string> | undefined;

  /** From 0.8.1 the key goes through stdin, which keeps it out of the process list. */
  async function callWith(key: string, args: string[]): Promise<Call> {
    version ??= run({ args: ["--version"] });
    const number = /\d+\.\d+\.\d+/.exec(await version)?.[0] ?? "0";
    const inChat = [...args, "--chat", String(settings.chat_id)];
    return number.localeCompare("0.8.1", "en", { numeric: true }) >= 0
      ? { args: [...inChat, "--key-stdin"], input: `${key}\n` }
      : { args: [...inChat, "--key", key] };
  }

  return {
    historyFolder: join(env.HOME ?? homedir(), ".cokacdir", "schedule_history"),
    async register(prompt, key) {
      const call = await callWith(key, ["--cron", prompt, "--at", "1m"]);
      call.args.push("--once");
      requireKey(call, key);
      return (await ask(call, key, registration)).id;
    },
    async countRuns(id, key) {
      try {
        return (await ask(await callWith(key, ["--cron-history", id]), key, history)).count;
      } catch (error) {
        if (String(error).includes(NOT_YOURS)) return 0;
        throw error;
      }
    },
  };
}
