export { type EnrichedTask, enrichTask, type TaskSource } from "./enrich/enrich.ts";
export { readTaskSource } from "./enrich/source.ts";
