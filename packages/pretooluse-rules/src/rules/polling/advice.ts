/** What every polling rule tells the agent. */
export const USE_THE_WATCHER =
  "Run `anu watch <pr> --wait` in the background. It prints one result when CI has settled.";
