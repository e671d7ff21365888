import { readJson } from "@anu/files";
import { loadConfig } from "@anu/gate-config";
import { sendMessage } from "@anu/notify";
import { type Workspace, writeEvent, writeRecord } from "@anu/workspace";
import { APPROVAL_HOURS, approvalFile } from "./guard/approvals.ts";
import type { Approval } from "./records/approval.ts";
import { type HookMarker, hookMarker } from "./records/hook-marker.ts";

function refusedCall(workspace: Workspace, hit: string): HookMarker {
  const id = /^(?:pretooluse_enforce_)?([a-z0-9]+)(?:\.json)?$/.exec(hit)?.[1];
  const marker = readJson(`${workspace.events}/pretooluse_enforce_${id}.json`, hookMarker);
  if (marker?.outcome && marker.outcome !== "approved") return marker;
  throw new Error(`no refused call has the id "${hit}"; take the id from the refusal`);
}

/** Lets exactly one refused call through, once. */
export function approve(workspace: Workspace, hit: string, now = Date.now()): Approval {
  const marker = refusedCall(workspace, hit);
  const approval: Approval = {
    schema: "anu.approval.v1",
    recorded_at: new Date(now).toISOString(),
    expires_at: new Date(now + APPROVAL_HOURS * 3_600_000).toISOString(),
    hit: hit.replace(/^pretooluse_enforce_|\.json$/g, ""),
    task_id: marker.task_id,
    rule: marker.matched_deny_rule_id,
    command: marker.command,
  };
  writeRecord(workspace, approvalFile(workspace, marker), approval);
  writeEvent(workspace, "approval", approval);
  return approval;
}

/** Asks the operator, on the channels, to approve a call. Trying the call again asks no more. */
export async function sendApprovalRequest(workspace: Workspace, hit: string): Promise<void> {
  const marker = refusedCall(workspace, hit);
  await sendMessage(workspace, loadConfig(workspace.config).notify, {
    id: `approval:${marker.session_id}:${marker.requested_command_hash}`,
    kind: "approval",
    task_id: marker.task_id ?? undefined,
    title: `${marker.session_owner ?? "An agent"} needs your approval (${marker.matched_deny_rule_id})`,
    body: `${marker.command}\n\nIn ${marker.cwd}\nTo let it through once: anu approve ${hit}`,
    data: { hit },
  });
}
