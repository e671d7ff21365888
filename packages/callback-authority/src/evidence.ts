import { maskSecrets, type Workspace } from "@anu/workspace";
import { fingerprint, namesKey } from "./digest.ts";
import type { Keys } from "./keys.ts";
import type { Scheduler } from "./schedulers/scheduler.ts";
import { parseEnvelope } from "./sources/envelope.ts";
import { readHistory } from "./sources/history.ts";
import { findResult } from "./sources/result.ts";

/** What the four sources say about one callback. It holds no key, only fingerprints. */
export interface Evidence {
  schedule_id: string;
  task_id: string;
  /** Which were present: the history log, both queries, the envelope and the result. */
  sources: { S1: boolean; S2: boolean; S3: boolean; S4: boolean };
  torn_lines: number;
  /** The runs that the orchestrator's key may see, and the agent's. Null is a failed query. */
  anu_count: number | null;
  self_count: number | null;
  query_errors: string[];
  orchestrator_fingerprint: string;
  agent_fingerprints: string[];
  envelope_task_id: string | null;
  /** Whose key the envelope names. cokacdir redacts the key that owns the schedule. */
  envelope_owner: "orchestrator" | "agent" | "redacted" | "other" | null;
  envelope_sha256: string | null;
  result_path: string | null;
  result_sha256: string | null;
}

function ownerNamed(text: string, keys: Keys): Evidence["envelope_owner"] {
  if (text === "<bot_key_redacted>") return "redacted";
  if (namesKey(text, keys.orchestrator)) return "orchestrator";
  return keys.agents.some((key) => namesKey(text, key)) ? "agent" : "other";
}

/** Reads the four sources. A scheduler that fails is evidence too, and no error. */
export async function gatherEvidence(
  workspace: Workspace,
  scheduler: Scheduler,
  keys: Keys,
  { scheduleId, taskId }: { scheduleId: string; taskId: string },
): Promise<Evidence> {
  const shown = (text?: string): string | null =>
    text ? maskSecrets(text, [keys.orchestrator, ...keys.agents]).slice(0, 400) : null;
  const errors = new Set<string>();
  const count = (owners: string[]): Promise<number | null> =>
    Promise.all(owners.map((key) => scheduler.countRuns(scheduleId, key))).then(
      (counts) => counts.reduce((sum, each) => sum + each, 0),
      (error: Error) => {
        errors.add(error.message);
        return null;
      },
    );

  // The log comes first: once it is there, both queries see the run that it records.
  const { runs, tornLines } = readHistory(scheduler.historyFolder, scheduleId);
  const [anu_count, self_count] = await Promise.all([
    count([keys.orchestrator]),
    count(keys.agents),
  ]);
  const envelope = parseEnvelope(runs.at(-1)?.prompt ?? "");
  const result = findResult(workspace, taskId, envelope?.result_path);
  return {
    schedule_id: scheduleId,
    task_id: taskId,
    sources: {
      S1: runs.length > 0,
      S2: errors.size === 0,
      S3: Boolean(envelope),
      S4: Boolean(result),
    },
    torn_lines: tornLines,
    anu_count,
    self_count,
    query_errors: [...errors].flatMap((error) => shown(error) ?? []),
    orchestrator_fingerprint: fingerprint(keys.orchestrator),
    agent_fingerprints: keys.agents.map(fingerprint),
    envelope_task_id: envelope?.task_id === taskId ? taskId : shown(envelope?.task_id),
    envelope_owner: envelope?.owner_key ? ownerNamed(envelope.owner_key, keys) : null,
    envelope_sha256: shown(envelope?.sha256?.toLowerCase().replace(/^sha256:/, "")),
    result_path: result?.path ?? null,
    result_sha256: result?.sha256 ?? null,
  };
}
