import { join } from "node:path";
import { writeGateRun } from "@anu/finish-gates/records";
import { loadConfig } from "@anu/gate-config";
import { makeRepository, workspaceFiles, writeFiles } from "@anu/test-kit";
import { workspaceAt, writeEvent } from "@anu/workspace";

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

/** All that an older shadow hook wrote. */
export const olderMarker = (fields = {}) => ({
  schema: "anu.v3_6.pretooluse_shadow_marker.v1",
  marker_type: "pretooluse_shadow_match",
  recorded_at_kst: daysAgo(0),
  tool: "Bash",
  requested_command_hash: "sha256:0a",
  background: false,
  session_owner: "dev2",
  matched_deny_rule_id: "DR-3",
  matched_deny_patterns: ["while", "gh pr checks"],
  shadow_verdict: "ALLOW",
  would_be_live_verdict: "DENY",
  allow_contract_present: false,
  allow_contract_validation: null,
  hook_latency_ms: 30,
  ...fields,
});

/** A workspace in a repository, with writers of its records. */
export function makeWorkspace(settings = {}, tasks?: object) {
  const repository = makeRepository(workspaceFiles(settings));
  const workspace = workspaceAt(join(repository.root, ".anu"));
  const write = (files) => writeFiles(workspace.memory, files);
  if (tasks) write({ "task-timers.json": JSON.stringify({ tasks }) });
  const hit = (rules: string[], { mode = "shadow", ...fields }: Record<string, unknown> = {}) =>
    writeEvent(
      workspace,
      `pretooluse_${mode}`,
      olderMarker({
        mode,
        matched_deny_rule_id: rules[0],
        matched_rule_ids: rules,
        command: "x",
        ...fields,
      }),
    );
  const gateRun = (results: Record<string, object>, finished_at = daysAgo(0)) =>
    writeGateRun(workspace, {
      ...{ schema: "anu.finish.v1", task_id: "task-1", done: true, summary: "Done.", finished_at },
      ...{ project_root: repository.root, base: null, commit: null, tree: "0" },
      gate_results: Object.fromEntries(
        Object.entries(results).map(([name, result]) => [
          name,
          {
            result: "WARN",
            mode: "warn",
            would_be: "FAIL",
            summary: "Found.",
            duration_ms: 1,
            ...result,
          },
        ]),
      ),
    });
  return { repository, workspace, config: loadConfig(workspace.config), write, hit, gateRun };
}
