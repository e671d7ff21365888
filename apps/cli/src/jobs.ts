import { sendWatchResult } from "@anu/callback-authority";
import { DISPATCH_JOBS } from "@anu/dispatcher/launch";
import type { Job } from "@anu/processes";
import { watcherJob } from "@anu/watcher-contract";
import { details, headline } from "./wording/watch.ts";

/** All that `anu` does in the background. */
export const JOBS: readonly Job[] = [
  ...DISPATCH_JOBS,
  watcherJob({
    callBack: sendWatchResult,
    describe: (result) => ({ title: headline(result), body: details(result) }),
  }),
];
