export type { Check } from "./doctor/check.ts";
export { type Diagnosis, diagnose } from "./doctor/doctor.ts";
export { installInWorktree, uninstall } from "./install/entries.ts";
export { type Initialised, initialise } from "./install/init.ts";
export { type Replay, type ReplayHit, replay } from "./replay/replay.ts";
export { runSmoke, type Smoke } from "./smoke/smoke.ts";
