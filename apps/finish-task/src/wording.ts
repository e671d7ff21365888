import { andMore, colour, oneLine, painted } from "@anu/cli-kit";
import { type FinishRecord, type GateResult, openGaps } from "@anu/finish-gates/records";

const MOST_LINES = 30;
const INDENT = " ".repeat(6);

function listed(details: string[] = []): string[] {
  const lines = details.slice(0, MOST_LINES).map((line) => INDENT + oneLine(line, 300));
  return [...lines, ...andMore(details.length, MOST_LINES, INDENT)];
}

function advice(text: string): string {
  return `${INDENT}${colour.cyan("→")} ${text}`;
}

function describeGate([name, gate]: [string, GateResult]): string[] {
  const { result, would_be, waiver, summary, details, fix } = gate;
  const softened = waiver ? `waived: ${oneLine(waiver.reason)}` : "would fail in fail mode";
  const note = result === would_be ? "" : colour.dim(` (${softened})`);
  return [
    `${painted(result)}  ${name.padEnd(16)} ${oneLine(summary, 400)}${note}`,
    ...listed(details),
    ...(fix && !waiver ? [advice(fix)] : []),
  ];
}

type Run = Omit<FinishRecord, "schema">;

function describeChangeFault({ change_fault, task_id, project_root, change }: Run): string[] {
  if (change_fault === undefined) return [];
  if (change_fault === "not_empty") {
    return [
      `${painted("FAIL")}  --no-change was given, but these files have changed:`,
      ...listed(change?.paths),
      advice("Undo them, or finish without --no-change."),
    ];
  }
  return [
    `${painted("FAIL")}  Nothing has changed in ${oneLine(project_root, 300)}.`,
    advice(
      `Do the work there. If none is needed, run \`anu finish ${task_id} --no-change --reason TEXT\`. For a task that was not dispatched and is already committed, pass --base.`,
    ),
  ];
}

function describeEditsMeanwhile({ changed_during_run }: Run): string[] {
  if (!changed_during_run) return [];
  return [
    `${painted("FAIL")}  These files changed while the gates ran:`,
    ...listed(changed_during_run),
    advice("Stop what is editing them. If a test or a build writes them, add them to .gitignore."),
  ];
}

function describeGaps(run: Run): string[] {
  const gaps = openGaps(run);
  if (!run.done || gaps.length === 0) return [];
  return [
    `${colour.yellow("GAP")}   The task will not verify while these stand:`,
    ...listed(gaps.map(({ text }) => text)),
    advice(
      `Close them and finish again if you can. The operator can accept them with \`anu finish ${run.task_id} --waive gaps --reason TEXT\`.`,
    ),
  ];
}

/** The verdict, then each gate with what to do about it. */
export function describeGates(run: Run): string {
  return [
    colour.bold(`${run.task_id}: ${run.summary}`),
    "",
    ...Object.entries(run.gate_results).flatMap(describeGate),
    ...describeChangeFault(run),
    ...describeEditsMeanwhile(run),
    ...describeGaps(run),
  ].join("\n");
}

function describeBranch({ branch, commit, not_committed, files_left_out }: Run): string[] {
  if (!branch) return [];
  const outcome = not_committed
    ? `Could not commit on ${branch} from here (${oneLine(not_committed)}). ANU does so when the agent exits; change no file meanwhile.`
    : `The checked files are on ${branch}, as ${commit?.slice(0, 12)}.`;
  if (!files_left_out) return [outcome];
  return [
    outcome,
    "These are left off it, as secrets, by-products or unreadable files:",
    ...listed(files_left_out),
  ];
}

function describeOutcome(record: FinishRecord, dryRun: boolean): string[] {
  if (dryRun) return ["This was a dry run: nothing was recorded."];
  const { task_id, no_change } = record;
  if (!record.done) return [`Put right what failed, then run \`anu finish ${task_id}\` again.`];
  const reason = no_change ? [`Nothing was changed: ${oneLine(no_change.reason, 400)}`] : [];
  return [...reason, ...describeBranch(record), `Wrote ${task_id}.done.`];
}

/** The gates, and what became of the task. */
export function describeFinish(record: FinishRecord, dryRun: boolean): string {
  const isElsewhere = !`${process.cwd()}/`.startsWith(`${record.project_root}/`);
  return [
    describeGates(record),
    "",
    ...(isElsewhere ? [`The gates checked ${oneLine(record.project_root, 300)}.`] : []),
    ...describeOutcome(record, dryRun),
  ].join("\n");
}
