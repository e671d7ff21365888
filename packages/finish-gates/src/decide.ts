import type { GateName, GatesConfig } from "@anu/gate-config";
import { maskSecrets, streamMasker } from "@anu/workspace";
import type { TimedVerdict } from "./check-gates.ts";
import { counted } from "./gate.ts";
import type { FinishRecord, GateResult } from "./records.ts";

/** The operator's override for gates that are mistaken about a task. */
export interface Waiver {
  gates: readonly GateName[];
  reason: string;
}

const MOST_DETAILS = 100;
const LONGEST_DETAIL = 400;

function keptDetails(details: string[]): string[] {
  const mask = streamMasker();
  const kept = details.slice(0, MOST_DETAILS).map((line) => mask(line).slice(0, LONGEST_DETAIL));
  return details.length > kept.length
    ? [...kept, `and ${details.length - kept.length} more`]
    : kept;
}

function resultOf(verdict: TimedVerdict, settings: GatesConfig, waiver?: Waiver): GateResult {
  const { name, outcome, summary, details = [], fix } = verdict;
  const { mode } = settings[name];
  const isWaived = outcome === "FAIL" && waiver?.gates.includes(name);
  return {
    result: outcome === "FAIL" && (mode === "warn" || isWaived) ? "WARN" : outcome,
    mode,
    would_be: outcome,
    summary: maskSecrets(summary),
    ...(details.length > 0 && { details: keptDetails(details) }),
    ...(fix && { fix: maskSecrets(fix) }),
    ...(isWaived && waiver && { waiver: { reason: maskSecrets(waiver.reason) } }),
    duration_ms: verdict.durationMs,
  };
}

/** Applies each gate's mode and any waiver to what it found, and says whether the task is done. */
export function decide(
  verdicts: TimedVerdict[],
  changedDuringRun: string[],
  settings: GatesConfig,
  waiver?: Waiver,
): Pick<FinishRecord, "done" | "summary" | "changed_during_run" | "gate_results"> {
  const contradiction = verdicts.find((verdict) => verdict.contradiction)?.contradiction;
  const told = (summary: string): string =>
    contradiction ? `${contradiction} ${summary}` : summary;
  const results = verdicts.map((verdict) => {
    const summary = verdict.name === "l1_smoketest" ? told(verdict.summary) : verdict.summary;
    return [verdict.name, resultOf({ ...verdict, summary }, settings, waiver)] as const;
  });
  const namesWith = (wanted: GateResult["result"]): GateName[] =>
    results.flatMap(([name, { result }]) => (result === wanted ? name : []));
  const [failed, warned] = [namesWith("FAIL"), namesWith("WARN")];
  const hasChanged = changedDuringRun.length > 0;
  const obstacles = [
    ...(failed.length > 0 ? [`${failed.join(", ")} failed`] : []),
    ...(hasChanged
      ? [`${counted(changedDuringRun.length, "file")} changed while the gates ran`]
      : []),
  ];
  const done = obstacles.length === 0;
  const warnings = warned.length > 0 ? `, with warnings from ${warned.join(", ")}` : "";
  return {
    done,
    summary: told(done ? `Done${warnings}.` : `Not done: ${obstacles.join("; ")}.`),
    ...(hasChanged && { changed_during_run: keptDetails(changedDuringRun) }),
    gate_results: Object.fromEntries(results),
  };
}
