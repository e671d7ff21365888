export { listWatchers, type WatcherStatus } from "./watcher/list.ts";
export { readWatchEvents } from "./watcher/records.ts";
