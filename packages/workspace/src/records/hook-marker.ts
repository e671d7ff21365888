import * as z from "zod";

const verdict = z.enum(["ALLOW", "DENY", "REQUIRE_CHAIR_APPROVAL"]);

/** The schema of `memory/events/pretooluse_<mode>_<id>.json`. */
export const hookMarker = z.object({
  schema: z.string(),
  marker_type: z.string(),
  recorded_at_kst: z.string(),
  tool: z.string(),
  requested_command_hash: z.string(),
  background: z.boolean(),
  session_owner: z.string().nullable(),
  matched_deny_rule_id: z.string(),
  matched_deny_patterns: z.array(z.string()),
  shadow_verdict: verdict,
  would_be_live_verdict: verdict,
  allow_contract_present: z.boolean(),
  allow_contract_validation: z.unknown(),
  hook_latency_ms: z.number(),
  mode: z.enum(["shadow", "warn", "enforce", "replay"]),
  matched_rule_ids: z.array(z.string()),
  matched_fail_id: z.string().nullable(),
  allow_contract_valid: z.boolean(),
  /** The matches that a watcher contract lifted, which are no hits. */
  lifted_rule_ids: z.array(z.string()),
  session_id: z.string().nullable(),
  task_id: z.string().nullable(),
  cwd: z.string(),
  command: z.string(),
  /** Under enforce. `requested`: the agent could not ask, so it went to the operator's channels. */
  outcome: z.enum(["refused", "asked", "requested", "approved"]).optional(),
});

/** A tool call that matched a rule. */
export type HookMarker = z.infer<typeof hookMarker>;
