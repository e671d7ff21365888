import { andMore, colour, oneLine, painted } from "@anu/cli-kit";
import type { FinishRecord, GateResult } from "@anu/finish-gates";

const MOST_LINES = 30;
const INDENT = " ".repeat(6);

function listed(details: string[] = []): string[] {
  const lines = details.slice(0, MOST_LINES).map((line) => INDENT + oneLine(line, 300));
  return [...lines, ...andMore(details.length, MOST_LINES, INDENT)];
}

function describeGate([name, gate]: [string, GateResult]): string[] {
  const { result, would_be, waiver, summary, details, fix } = gate;
  const softened = waiver ? `waived: ${oneLine(waiver.reason)}` : "would fail in fail mode";
  const note = result === would_be ? "" : colour.dim(` (${softened})`);
  return [
    `${painted(result)}  ${name.padEnd(16)} ${oneLine(summary, 400)}${note}`,
    ...listed(details),
    ...(fix && !waiver ? [`${INDENT}${colour.cyan("→")} ${fix}`] : []),
  ];
}

/** The verdict, then each gate with what to do about it. */
export function describeGates(record: Omit<FinishRecord, "schema">): string {
  const { task_id, summary, gate_results, changed_during_run } = record;
  return [
    colour.bold(`${task_id}: ${summary}`),
    "",
    ...Object.entries(gate_results).flatMap(describeGate),
    ...(changed_during_run
      ? [
          `${painted("FAIL")}  These files changed while the gates ran:`,
          ...listed(changed_during_run),
          `${INDENT}${colour.cyan("→")} Stop what is editing them. If a test or a build writes them, add them to .gitignore.`,
        ]
      : []),
  ].join("\n");
}

/** The gates, and what became of the task. */
export function describeFinish(record: FinishRecord, dryRun: boolean): string {
  const next = record.done
    ? `Wrote ${record.task_id}.done.`
    : `Put right what failed, then run \`anu finish ${record.task_id}\` again.`;
  return `${describeGates(record)}\n\n${dryRun ? "This was a dry run: nothing was recorded." : next}`;
}
