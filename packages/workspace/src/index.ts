export { readEvents } from "./events/read.ts";
export * from "./hook.ts";
export { readRegistry, type TaskEntry, updateRegistry } from "./records/registry.ts";
export { readSnapshot, type Snapshot, writeSnapshot } from "./records/snapshot.ts";
