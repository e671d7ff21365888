import type { Liveness } from "@anu/processes/liveness";
import type { Workspace } from "@anu/workspace/hook";
import { DONE_MARKERS, type TaskMarker } from "../files/marker-names.ts";
import { taskFiles } from "../files/paths.ts";
import { isTaskId } from "../id.ts";
import type { TaskEntry } from "../records/entry.ts";
import { parseTime } from "../times.ts";
import { AGENT_LIVENESS, findAgentProcess } from "./agent.ts";
import { attemptOf, readMarkers, writtenDuring } from "./evidence.ts";
import { type RegistryStatus, registryStatusOf } from "./status.ts";

/** Where a task stands. */
export type TaskState =
  /** Its agent lives, or cannot be asked and is taken to. */
  | { kind: "running"; agent: "alive" | "unknown" }
  /** Its agent is dead, and nobody has dealt with the task. */
  | { kind: "exited" }
  /** A marker says that nobody waits for its agent any more. The agent may live on. */
  | { kind: "escalated" | "acknowledged" | "superseded"; agent: Liveness; markedAt?: number }
  | { kind: "done"; markedAt?: number }
  /** Its work is merged into the branch that it came from. */
  | { kind: "landed" }
  /** `queued` and `ended` stand for the statuses of other tools. */
  | { kind: Exclude<RegistryStatus, "open" | "done" | "superseded"> };

/** The pure decision behind `readState`, for an entry that the registry has as running. */
export function stateOfOpenTask(markers: Map<TaskMarker, number>, agent: Liveness): TaskState {
  const done = DONE_MARKERS.find((name) => markers.has(name));
  if (done) return { kind: "done", markedAt: markers.get(done) };

  const superseded = markers.get("superseded_by");
  if (superseded !== undefined) return { kind: "superseded", agent, markedAt: superseded };

  const escalated = markers.get("escalate");
  const acknowledged = markers.get("escalate.acked");
  if (acknowledged !== undefined && acknowledged >= (escalated ?? 0)) {
    return { kind: "acknowledged", agent, markedAt: acknowledged };
  }
  if (escalated !== undefined) return { kind: "escalated", agent, markedAt: escalated };

  return agent === "dead" ? { kind: "exited" } : { kind: "running", agent };
}

/** Works out a task's state from its entry, its markers and its agent's process. */
export function readState(workspace: Workspace, id: string, entry: TaskEntry): TaskState {
  const status = registryStatusOf(entry);
  if (status === "done" && entry.landed) return { kind: "landed" };
  if (status !== "open" && status !== "superseded") return { kind: status };
  const attempt = attemptOf(id, entry);
  const agent = AGENT_LIVENESS[findAgentProcess(attempt)];
  if (status === "superseded") return { kind: status, agent };
  const markers = isTaskId(id) ? readMarkers(workspace, attempt) : new Map();
  return stateOfOpenTask(markers, agent);
}

/** Whether an agent is still at work on the task, so that the task holds its checkout. */
export function isAtWork(state: TaskState): boolean {
  return state.kind === "running" || ("agent" in state && state.agent === "alive");
}

/** Whether the task's agent could die, or has died, without anyone knowing. */
export function isWatched({ kind }: TaskState): boolean {
  return kind === "running" || kind === "exited";
}

const OVER: TaskState["kind"][] = [
  "acknowledged",
  "superseded",
  "done",
  "landed",
  "failed",
  "cancelled",
  "ended",
];

/** Whether neither an agent nor the operator has anything left to do for the task. */
export function isOver(state: TaskState): boolean {
  return OVER.includes(state.kind) && !isAtWork(state);
}

/** The latest time at which an agent may have worked on the task, in milliseconds. */
export function lastWorkedAt(workspace: Workspace, id: string, entry: TaskEntry): number {
  const state = readState(workspace, id, entry);
  if (isAtWork(state)) return Number.POSITIVE_INFINITY;
  const recorded = parseTime(entry.end_time ?? entry.exited_at);
  if (recorded !== undefined) return recorded;

  const attempt = attemptOf(id, entry);
  const heartbeat = writtenDuring(attempt, taskFiles(workspace, id).heartbeat) ?? 0;
  // An agent that is known to be dead may have been so for long when its task was marked.
  const isDead = "agent" in state && state.agent === "dead";
  const marked = "markedAt" in state && !isDead ? state.markedAt : undefined;
  return Math.max(attempt.since, heartbeat, marked ?? 0);
}
