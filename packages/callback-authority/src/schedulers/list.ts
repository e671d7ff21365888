import type { Config } from "@anu/gate-config";
import type { Desk } from "../desk.ts";
import { cokacdir } from "./cokacdir.ts";
import { local } from "./local.ts";
import type { Scheduler } from "./scheduler.ts";

const SCHEDULERS: Record<Config["callback"]["scheduler"], (desk: Desk) => Scheduler> = {
  local,
  cokacdir,
};

/** The configured scheduler. */
export function openScheduler(desk: Desk): Scheduler {
  return SCHEDULERS[desk.config.callback.scheduler](desk);
}
