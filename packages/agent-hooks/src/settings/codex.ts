import { createHash } from "node:crypto";
import { join } from "node:path";
import { checkShape, readTextIfPresent } from "@anu/files";
import { parse } from "smol-toml";
import * as z from "zod";
import type { HookEntry } from "./entries.ts";
import type { AgentSettings, Obstacle, User } from "./settings.ts";

const FILE = ".codex/hooks.json";

const flag = z.boolean().optional();
const hookState = z.object({ enabled: flag, trusted_hash: z.string().optional() });
const config = z.object({
  features: z.object({ hooks: flag, codex_hooks: flag }).prefault({}),
  projects: z.record(z.string(), z.object({ trust_level: z.string().optional() })).default({}),
  hooks: z.object({ state: z.record(z.string(), hookState).default({}) }).prefault({}),
});

/** The folder of a user's Codex settings and transcripts. */
export function codexHome({ home, env }: User): string {
  return env.CODEX_HOME || join(home, ".codex");
}

function readConfig(file: string): z.infer<typeof config> & { file: string } {
  const text = readTextIfPresent(file) ?? "";
  let value: unknown;
  try {
    value = parse(text, { integersAsBigInt: "asNeeded" });
  } catch (cause) {
    // The parser's message quotes lines of the file, which may hold a key.
    throw new Error(`${file}: not valid TOML; run \`codex\` to see which line to mend`, { cause });
  }
  return { file, ...checkShape(value, config, file) };
}

/** What Codex stores when the user trusts a hook: a digest of its definition, keys in order. */
function trustedHash({ command, matcher, handler }: HookEntry): string {
  const { statusMessage, timeout = 600 } = handler;
  const hooks = [{ async: false, command, statusMessage, timeout, type: "command" }];
  const definition = JSON.stringify({ event_name: "pre_tool_use", hooks, matcher });
  return `sha256:${createHash("sha256").update(definition).digest("hex")}`;
}

/** Codex's settings. It skips, without a word, a hook that the user has not trusted. */
export const codex: AgentSettings = {
  title: "Codex",
  files: [FILE],
  events: ["PreToolUse"],
  timeout: 30,
  shellTool: "Bash",
  tolerates: { comments: false, byteOrderMark: false },
  findObstacles({ root, mainRoot, entry, ...user }) {
    const own = readConfig(join(codexHome(user), "config.toml"));
    const obstacles: Obstacle[] = [];

    const isOn = ({ features }: typeof own): boolean | undefined =>
      features.hooks ?? features.codex_hooks;
    const layers = [readConfig(join(root, ".codex/config.toml")), own];
    const deciding = layers.find((layer) => isOn(layer) !== undefined);
    if (deciding && !isOn(deciding)) {
      obstacles.push({
        problem: `hooks are disabled in ${deciding.file}`,
        fix: `Set hooks = true under [features] in ${deciding.file}.`,
      });
    }
    if ((own.projects[root] ?? own.projects[mainRoot])?.trust_level !== "trusted") {
      obstacles.push({
        problem: "the project is untrusted, so Codex does not load its hooks",
        fix: `Start \`codex\` in ${mainRoot} and trust the folder.`,
      });
    }
    // In a linked worktree, Codex runs the main checkout's entry.
    const key = `${join(mainRoot, FILE)}:pre_tool_use:${entry.groupIndex}:${entry.handlerIndex}`;
    const state = own.hooks.state[key];
    if (state?.enabled === false) {
      obstacles.push({
        problem: `the hook is disabled in ${own.file}`,
        fix: "Type /hooks in Codex and enable it.",
      });
    }
    if (state?.trusted_hash !== trustedHash(entry)) {
      obstacles.push({
        problem: "the hook is untrusted, so Codex skips it",
        fix: "Type /hooks in Codex and trust it.",
      });
    }
    return obstacles;
  },
};
