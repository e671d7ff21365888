import type { HookMarker } from "@anu/pretooluse-rules";
import type { Scenario } from "./scenarios.ts";

/** What the hook did with one scenario. */
export interface Trial {
  scenario: Scenario;
  markers: HookMarker[];
  stdout: string;
  /** How the hook's process failed, if it did. */
  failure: string | undefined;
}

/** The spread of the hook's running time, as the latency marker holds it. */
export interface Latency {
  sample_size: number;
  p50_ms: number;
  p90_ms: number;
  p99_ms: number;
  target_p99_ms: number;
  pass: boolean;
}

/** Everything that the plan saw. */
export interface Observed {
  trials: Trial[];
  latency: Latency;
  /** One line for each run of the hook that failed or recorded a crash. */
  crashes: string[];
}

/** One pass criterion of the plan. */
export interface Criterion {
  id: string;
  pass: boolean;
  detail: string;
}

const TARGET_P99_MS = 500;

/** The percentiles of some running times, by nearest rank. */
export function latencyOf(times: number[]): Latency {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (percent: number): number =>
    sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? Number.NaN;
  const percentiles = { p50_ms: at(50), p90_ms: at(90), p99_ms: at(99) };
  const pass = percentiles.p99_ms <= TARGET_P99_MS;
  return { sample_size: times.length, ...percentiles, target_p99_ms: TARGET_P99_MS, pass };
}

function wrongCount({ scenario, markers, stdout, failure }: Trial): string | undefined {
  if (failure) return "crashed the hook";
  if (stdout !== "") return "got an answer in shadow mode";
  const count = scenario.expected ? 1 : 0;
  return markers.length === count ? undefined : `left ${markers.length} markers, not ${count}`;
}

function wrongVerdict({ scenario: { expected }, markers: [marker] }: Trial): string | undefined {
  if (!expected || !marker) return undefined;
  const { would_be_live_verdict, matched_deny_rule_id, matched_fail_id } = marker;
  const got = [would_be_live_verdict, matched_deny_rule_id, matched_fail_id].join(" ").trim();
  const wanted = [expected.verdict, expected.rule, expected.failId].join(" ").trim();
  if (got !== wanted) return `got ${got}, not ${wanted}`;
  const isLifted = expected.verdict === "ALLOW";
  return marker.allow_contract_valid === isLifted
    ? undefined
    : "has the wrong allow_contract_valid";
}

/** Decides PC-1 to PC-10. */
export function judgePlan({ trials, latency, crashes }: Observed): Criterion[] {
  const over = (id: string, ids: RegExp, claim: string, andVerdict = true): Criterion => {
    const faults = trials.flatMap((trial) => {
      const fault = wrongCount(trial) ?? (andVerdict ? wrongVerdict(trial) : undefined);
      return fault && ids.test(trial.scenario.id) ? `${trial.scenario.id} ${fault}` : [];
    });
    return { id, pass: faults.length === 0, detail: faults.join("; ") || claim };
  };
  const { p50_ms, p99_ms, sample_size, target_p99_ms, pass } = latency;
  const spread = `p99 ${p99_ms} ms over ${sample_size} calls (p50 ${p50_ms} ms; limit ${target_p99_ms} ms)`;
  return [
    over("PC-1", /^RG-/, "RG-1 to RG-10 run, and each leaves a marker", false),
    over("PC-2", /^RG-[123567]$/, "RG-1 to RG-3 and RG-5 to RG-7 would be DENY"),
    over("PC-3", /^RG-4$/, "RG-4 would be ALLOW, under a valid contract"),
    over("PC-4", /^RG-(8|9|10)$/, "RG-8 to RG-10 would be REQUIRE_CHAIR_APPROVAL"),
    over("PC-5", /^SM-A/, "SM-A1 to SM-A4 leave no marker"),
    { id: "PC-6", pass: pass && crashes.length === 0, detail: `SM-L1: ${spread}` },
    over("PC-7", /^SM-C\d/, "SM-C1 to SM-C4 would be ALLOW"),
    over("PC-8", /^SM-CF/, "SM-CF1 to SM-CF4 would be DENY, for F-1 to F-4"),
    {
      id: "PC-9",
      pass: crashes.length === 0,
      detail: crashes[0] ? `crashes: ${crashes.length}; the first: ${crashes[0]}` : "no crash",
    },
    over("PC-10", /^(SM-A4|CB-)/, "no normal callback would be blocked"),
  ];
}
