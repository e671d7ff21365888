export { type Analysis, analyseCommand, type Place } from "./analyse.ts";
export { isDiscreet } from "./effects/discreet.ts";
export type { FileEffect } from "./effects/effect.ts";
export { fileEffects } from "./effects/effects.ts";
export { LIMITS } from "./limits.ts";
export type { Redirect, Run } from "./run/run.ts";
export { baseName, isKnown, resolvePath, showUnknown } from "./values.ts";
