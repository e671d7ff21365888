import type { TaskMarker } from "@anu/tasks";

/** What is known of the agent's own process. `detail` words it for the operator. */
export interface Agent {
  /** `unrecorded` has no pid, and `elsewhere` has one on another host. */
  kind: "running" | "exited" | "unrecorded" | "elsewhere";
  detail: string;
}

/** What could be seen of the current attempt at a task. Times are in milliseconds. */
export interface Evidence {
  markers: TaskMarker[];
  /** The task that redoes or follows up this one. */
  successor?: string;
  /** A live finish-task or CI watcher, in words. */
  worker?: string;
  agent: Agent;
  /** Another live process that works for the task, in words. */
  tool?: string;
  /** The registry has a start time that is no time. */
  unreadableStart?: string;
  startedAt?: number;
  heartbeatAt?: number;
  exitedAt?: number;
  /** When the machine last woke. */
  wokeAt?: number;
  report?: string;
  /** The commit that holds its work. Looked for only when a report leaves the verdict open. */
  commit?: string;
  /** The `ttl_hours` that the task gives itself. */
  ttlHours?: number;
  /** What could not be read, and why. */
  unreadable: string[];
}
