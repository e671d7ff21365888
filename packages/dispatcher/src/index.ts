export { type EnrichedTask, enrichTask, type TaskSource } from "./enrich/enrich.ts";
