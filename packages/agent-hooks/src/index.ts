export type { Headless, RunReport } from "./headless/headless.ts";
export { HEADLESS } from "./headless/list.ts";
export * from "./hook.ts";
export {
  checkSettings,
  findObstacles,
  locateEntry,
  removeEntries,
  writeEntry,
} from "./settings/files.ts";
export { SETTINGS } from "./settings/list.ts";
export type { Obstacle, User } from "./settings/settings.ts";
export { findTranscripts, readTranscript, transcriptsAt } from "./transcripts/read.ts";
export type { PastCall } from "./transcripts/transcripts.ts";
