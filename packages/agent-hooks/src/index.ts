export { HEADLESS } from "./agent.ts";
export type { Headless, RunReport, TaskNeeds } from "./headless.ts";
export * from "./hook.ts";
export { checkSettings, locateEntry, removeEntries, writeEntry } from "./settings/files.ts";
export { findObstacles } from "./settings/obstacles.ts";
export type { Obstacle } from "./settings/settings.ts";
export {
  findTranscripts,
  readTranscript,
  transcriptAgents,
  transcriptsAt,
} from "./transcripts/read.ts";
export type { PastCall } from "./transcripts/transcripts.ts";
