import type { Evidence } from "./evidence.ts";
import type { Classification } from "./records.ts";

/** A classification, and the fact that decided it. */
export interface Judgement {
  classification: Classification;
  reason: string;
}

function driftIn(evidence: Evidence): string | undefined {
  const { envelope_owner: owner, envelope_task_id: task } = evidence;
  const { envelope_sha256: announced, result_sha256: found } = evidence;
  if (owner === "agent" || owner === "other") {
    return "The orchestrator owns the schedule, but the envelope names another key.";
  }
  if (task && task !== evidence.task_id) return `The envelope is for another task, ${task}.`;
  if (announced && found && announced !== found) {
    return `${evidence.result_path} is not the result that the envelope announced.`;
  }
  return undefined;
}

function gapIn({ sources, anu_count, torn_lines }: Evidence): string | undefined {
  if (!sources.S1) {
    return torn_lines > 0
      ? "The schedule's history has no whole line."
      : "The schedule has no history; it may not have run yet.";
  }
  if (!anu_count) return "The schedule belongs to neither the orchestrator's key nor the agent's.";
  if (!sources.S3) return "The schedule's prompt has no envelope to tie it to the task.";
  return sources.S4 ? undefined : "The task's result file is missing.";
}

/** Decides who collected a callback. The scheduler's word outranks whatever the envelope claims. */
export function classifyCallback(evidence: Evidence): Judgement {
  const { anu_count, self_count, query_errors } = evidence;
  const judged = (classification: Classification, reason: string): Judgement => ({
    classification,
    reason,
  });
  if (anu_count === null || self_count === null) {
    return judged(
      "UNDETERMINED_HISTORY_GAP",
      `The history query failed: ${query_errors.join("; ")}`,
    );
  }
  if (self_count > 0 && anu_count > 0) {
    return judged(
      "NON_AUTHORITATIVE_KEY_DRIFT",
      "Both the orchestrator's key and the agent's own the schedule.",
    );
  }
  if (self_count > 0) {
    return judged(
      "NON_AUTHORITATIVE_SELF_COLLECTOR",
      "The schedule belongs to the agent's key, so the agent collected its own result.",
    );
  }
  const drift = anu_count > 0 && driftIn(evidence);
  if (drift) return judged("PROMPT_DRIFT", drift);
  const gap = gapIn(evidence);
  if (gap) return judged("UNDETERMINED_HISTORY_GAP", gap);
  return judged(
    "ANU_AUTHORITATIVE",
    "Only the orchestrator owns the schedule, and the sources agree.",
  );
}
