/** One process on this machine. */
export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** When it began, in the system's own spelling: good only for comparing with another. */
  started: string;
  /** It has exited, and its parent has not collected it yet. */
  zombie: boolean;
  command: string;
}

/** How one operating system tells about its processes. */
export interface ProcessSource {
  all(): ProcessEntry[];
  one(pid: number): ProcessEntry | undefined;
  /** The `NAME=value` pairs that a process began with; none where the system hides them. */
  environment(pid: number): string[];
  /** What tells this boot from every other. */
  bootId(): string | undefined;
}
