import { existsSync } from "node:fs";
import { messageOf } from "@anu/files";
import {
  type Config,
  configSchema,
  loadConfig,
  STARTING_HOOK,
  storedConfigSchema,
} from "@anu/gate-config";
import type { CheckedConfig } from "./last-good-config.ts";

/** Loads a configuration file. A broken or missing one never switches the guard off. */
export function checkConfig(file: string, lastGood: Config | undefined): CheckedConfig {
  try {
    if (!existsSync(file)) throw new Error(`${file}: is missing; restore it, or run \`anu init\``);
    return { config: loadConfig(file) };
  } catch (error) {
    const kept = storedConfigSchema.safeParse(lastGood).data;
    const inForce = kept ? "the last good configuration" : "the rules of a plain `anu init`";
    return {
      config: kept ?? configSchema.parse({ hook: STARTING_HOOK }),
      problem: `${messageOf(error)}\nUntil then ANU keeps to ${inForce}.`,
    };
  }
}
