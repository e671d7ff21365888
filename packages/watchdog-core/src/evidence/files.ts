import { type Attempt, readMarkers, readSuccessor, taskFiles, writtenDuring } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import type { Evidence } from "./evidence.ts";

/** A task's markers and last heartbeat. */
export function readSignals(
  workspace: Workspace,
  attempt: Attempt,
): Pick<Evidence, "markers" | "successor" | "heartbeatAt"> {
  const markers = readMarkers(workspace, attempt);
  return {
    markers: [...markers.keys()],
    successor: markers.has("superseded_by") ? readSuccessor(workspace, attempt.id) : undefined,
    heartbeatAt: writtenDuring(attempt, taskFiles(workspace, attempt.id).heartbeat),
  };
}
