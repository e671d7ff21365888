/**
 * The usual names of a branch that everyone builds on, the likeliest first. The branch that a
 * remote's `HEAD` names is one too, whatever it is called.
 */
export const DEFAULT_BRANCHES: readonly string[] = ["main", "master", "trunk", "develop"];
