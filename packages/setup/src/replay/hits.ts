import { createHash } from "node:crypto";
import type { PastCall } from "@anu/agent-hooks";
import { type HookMarker, readHookMarkers } from "@anu/pretooluse-rules";
import { type Workspace, writeEvent } from "@anu/workspace";

/** An id that is the same each time that a call is replayed, also from a resumed session's copy. */
export function hitId({ id, time }: PastCall, marker: HookMarker, place: string): string {
  const call = [id ?? place, time, marker.requested_command_hash].join("\0");
  return createHash("sha256").update(call).digest("hex").slice(0, 14);
}

const callOf = ({ session_id, requested_command_hash }: HookMarker): string =>
  `${session_id} ${requested_command_hash}`;

function readRecorded(workspace: Workspace): { ids: Set<string>; live: Map<string, string> } {
  const ids = new Set<string>();
  const live = new Map<string, string>();
  for (const event of readHookMarkers(workspace)) {
    if (event.kind !== "read") continue;
    if (event.record.mode === "replay") ids.add(event.id);
    else if (event.record.session_id) live.set(callOf(event.record), event.id);
  }
  return { ids, live };
}

/**
 * Gives a function that stores a replayed hit, and gives the id to label it by. A call that has a
 * marker already, from a replay or from the hook, keeps that one, so that no label counts twice.
 */
export function hitStore(workspace: Workspace): (id: string, marker: HookMarker) => string {
  let recorded: ReturnType<typeof readRecorded> | undefined;
  return (id, marker) => {
    recorded ??= readRecorded(workspace);
    const known = recorded.ids.has(id) ? id : recorded.live.get(callOf(marker));
    const record = {
      ...marker,
      schema: "anu.v3_6.pretooluse_replay_marker.v1",
      marker_type: "pretooluse_replay_match",
      mode: "replay",
    };
    return known ?? writeEvent(workspace, "pretooluse_replay", record, id);
  };
}
