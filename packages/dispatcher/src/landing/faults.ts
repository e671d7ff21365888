import { gapsOf } from "@anu/finish-gates";
import type { FinishRecord } from "@anu/finish-gates/records";
import type { Impact } from "@anu/impact-scanner";
import type { Item, Proof } from "@anu/proof";
import { tailOf } from "@anu/workspace";

/** Whether the operator let a gate's failure through when the task finished, by a waiver or its mode. */
function wasExcused({ gate_results }: FinishRecord, gate: string): boolean {
  const { would_be, result } = gate_results[gate] ?? {};
  return would_be === "FAIL" && result !== "FAIL";
}

/** The items that the operator has not seen and let through. A waiver covers nothing that came later. */
function withoutExcused(items: Item[], excused: Item[] | undefined): Item[] {
  return items.filter(
    ({ name, file }) => !excused?.some((old) => old.name === name && old.file === file),
  );
}

function describe({ file, line, name, reason, message }: Item, verb: string): string {
  const place = file ? `${file}${line ? `:${line}` : ""} ` : "";
  const said = message ? `: ${tailOf(message, { lines: 8, characters: 600 })}` : "";
  return `${place}${name} ${reason ?? verb}${said}`;
}

/** What the merged files break or silence, less what the operator has allowed this task. */
export function findFailures(proof: Proof, done: FinishRecord): string[] {
  const broken = withoutExcused(
    proof.broken,
    wasExcused(done, "ci_preflight") ? done.proof?.broken : [],
  );
  const silenced = withoutExcused(
    proof.tests.silenced,
    wasExcused(done, "test_integrity") ? done.proof?.tests.silenced : [],
  );
  return [
    ...broken.map((item) => describe(item, "fails")),
    ...silenced.map((item) => describe(item, "is silenced")),
  ];
}

/** The broken references, less those that the operator has allowed this task. */
export function findBrokenUses(
  references: Impact["broken_references"],
  done: FinishRecord,
): string[] {
  const excused = wasExcused(done, "impact_scanner") ? (done.proof?.broken_references ?? []) : [];
  return references
    .filter(
      ({ file, symbol }) => !excused.some((old) => old.file === file && old.symbol === symbol),
    )
    .map(
      ({ file, line, symbol, defined_in, reason }) =>
        `${file}:${line} uses ${symbol} of ${defined_in}: ${reason}`,
    );
}

/** The checks that told something when the task finished, and tell nothing on the merged files. */
function findLostChecks({ ran, preflight }: Proof, done: FinishRecord): string[] {
  const lost: string[] = [];
  for (const before of done.proof?.ran ?? []) {
    const runs = preflight.runners.filter(({ name }) => name === before.name);
    const unsure = runs.find(({ result }) => result === "WARN");
    const wasUnsure = done.proof?.gaps.some(({ check }) => check === before.name);
    const passed = ran.find(({ name }) => name === before.name)?.tests?.passed;
    if (unsure && !wasUnsure) lost.push(`${before.name} could not tell: ${unsure.reason}`);
    else if (runs.length > 0 && before.tests?.passed && !passed) {
      lost.push(
        `no test of ${before.name} passed, though ${before.tests.passed} did in the worktree`,
      );
    }
  }
  return lost;
}

/** What could not be checked on the merged files, less the gaps that the operator has accepted. */
export function findGaps(proof: Proof, done: FinishRecord): string[] {
  const accepted = (done.gaps ?? []).filter(({ waiver }) => waiver).map(({ gate }) => gate);
  const gaps = gapsOf(proof).filter(({ gate }) => !accepted.includes(gate));
  return gaps.length > 0 ? gaps.map(({ text }) => text) : findLostChecks(proof, done);
}
