export { ancestors } from "./checkout.ts";
export { type EventFile, eventNames, readEvents, withEventsListed } from "./events/read.ts";
export { newEventId } from "./events/write.ts";
export * from "./hook.ts";
export { configuredPath } from "./paths.ts";
export { wilsonInterval } from "./rates.ts";
export { type TailLimits, tailOf } from "./secrets/tail.ts";
export { loadSecrets, writeRecord } from "./records.ts";
export { maskedJson, streamMasker } from "./secrets/mask.ts";
