import { basename } from "node:path";
import { checkLaunch } from "./agent/command.ts";
import { type Attempt, type AttemptRequest, beginAttempt } from "./attempt/begin.ts";

/** A task and who is to do it. With an empty `agent`, the agent starts elsewhere. */
export interface DispatchRequest extends Omit<AttemptRequest, "owner" | "launches"> {
  agent: string[];
  /** The agent's name. The default is its program's. */
  owner?: string;
}

/** Checks that the agent may be launched, and registers an attempt in its name. */
export async function prepareDispatch({
  agent,
  ...request
}: DispatchRequest): Promise<Attempt & { owner: string }> {
  checkLaunch(request.enriched.task.id, agent);
  const owner = request.owner ?? basename(agent[0] ?? "agent");
  const attempt = await beginAttempt({ ...request, owner, launches: agent.length > 0 });
  return { ...attempt, owner };
}
