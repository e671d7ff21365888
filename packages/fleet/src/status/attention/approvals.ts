import { type HookMarker, readApprovals, readHookMarkers } from "@anu/pretooluse-rules";
import { labelsByHit } from "../../audit/hits.ts";
import { type Event, readable } from "../../records.ts";
import { isoTime } from "../../time.ts";
import type { Concern } from "./concern.ts";

/**
 * A call that an agent tries again is one request. Approving any of its hits answers it, and so
 * does labelling one right, which says that the refusal stands. It ends with its task.
 */
export const approval: Concern = ({ workspace, tasks }) => {
  const ended = new Set(tasks.flatMap(({ task_id, verdict }) => (verdict ? [] : task_id)));
  const calls = new Map<string, Event<HookMarker>[]>();
  for (const event of readable(readHookMarkers(workspace, "enforce"))) {
    const { outcome, task_id, requested_command_hash, cwd, background } = event.record;
    if (outcome !== "requested" || ended.has(task_id ?? "")) continue;
    const call = [requested_command_hash, cwd, background].join("\0");
    calls.get(call)?.push(event) ?? calls.set(call, [event]);
  }
  if (calls.size === 0) return [];

  const labels = labelsByHit(workspace);
  const approvals = readable(readApprovals(workspace));
  const approvedAt = new Map(
    Array.from(approvals, ({ record }) => [record.hit, record.recorded_at]),
  );
  const answeredAt = ({ id, record }: Event<HookMarker>): number => {
    const upheld = labels
      .get(id)
      ?.find(({ name, label }) => name === record.matched_deny_rule_id && label === "right");
    return Date.parse(approvedAt.get(id) ?? upheld?.recorded_at ?? "") || 0;
  };
  return [...calls.values()].flatMap((tries) => {
    const answered = tries.reduce((latest, each) => Math.max(latest, answeredAt(each)), 0);
    const open = tries.find(({ record }) => Date.parse(record.recorded_at_kst) > answered);
    if (!open) return [];
    const { task_id, recorded_at_kst, matched_deny_rule_id, command } = open.record;
    const decline = `anu audit label ${open.id} right --for ${matched_deny_rule_id}`;
    return {
      task_id,
      since: isoTime(recorded_at_kst),
      summary: `Waits for approval (${matched_deny_rule_id}): ${command}`,
      next: `anu approve ${open.id}, or to decline: ${decline}`,
    };
  });
};
