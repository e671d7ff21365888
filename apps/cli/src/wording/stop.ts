import type { Stopped } from "@anu/dispatcher/launch";

const AGENT_FATES: Record<Stopped["agent"], string> = {
  ended: "Its agent has ended.",
  not_running: "Its agent was not running.",
  unknown: "ANU did not start its agent, so end that yourself.",
};

/** What became of a task and its agent. */
export function describeStopped({ task_id, agent, cancelled }: Stopped): string {
  if (!cancelled) return `${task_id} stays as it was. ${AGENT_FATES[agent]}`;
  return `${task_id} is cancelled. ${AGENT_FATES[agent]}\nTo go on from its files: anu task retry ${task_id}`;
}
