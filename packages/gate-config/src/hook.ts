/** The largest configuration file that is read. */
export const CONFIG_LIMIT_MEGABYTES = 1;

/** The longest that a watch or a contract may last, in seconds. */
export const LONGEST_TTL = 7200;
