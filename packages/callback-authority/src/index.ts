export { classifyCallback, type Judgement } from "./classify.ts";
export { type Collection, collectCallbacks } from "./collect.ts";
export type { Desk } from "./desk.ts";
export { fingerprint } from "./digest.ts";
export type { Evidence } from "./evidence.ts";
export type { Callback } from "./records.ts";
export {
  callbacksFolder,
  openReverifyRequests,
  readCallbackEvents,
  readCallbacks,
  writeCallback,
  writeReverifyRequest,
} from "./records.ts";
export { type IndependentResult, reverifyTask } from "./reverify.ts";
export { sendCallback, sendFinish, sendWatchResult } from "./send.ts";
export { type Verification, verifyCallback } from "./verify.ts";
