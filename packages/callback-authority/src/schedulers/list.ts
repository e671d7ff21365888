import type { Config } from "@anu/gate-config";
import type { CallbackContext } from "../context.ts";
import { cokacdir } from "./cokacdir.ts";
import { local } from "./local.ts";
import type { Scheduler } from "./scheduler.ts";

const SCHEDULERS: Record<Config["callback"]["scheduler"], (context: CallbackContext) => Scheduler> =
  {
    local,
    cokacdir,
  };

/** The configured scheduler. */
export function openScheduler(context: CallbackContext): Scheduler {
  return SCHEDULERS[context.config.callback.scheduler](context);
}
