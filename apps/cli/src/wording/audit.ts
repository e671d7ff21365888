import { andMore, colour, counted, oneLine, table } from "@anu/cli-kit";
import {
  type Audit,
  describeRate,
  type Figures,
  type GuardAudit,
  type Hit,
  isoTime,
  localTime,
  type Move,
} from "@anu/fleet";

const SHOWN_HITS = 30;

function rowOf(figures: Figures): string[] {
  const { name, mode, enabled, hits, labels, wrong, standing } = figures;
  const row = [
    name,
    enabled ? mode : "off",
    `${hits}`,
    `${labels}`,
    `${wrong}`,
    describeRate(figures),
  ];
  if (standing === "ready") return [...row, colour.green(`ready: anu promote ${name}`)];
  return hits === 0 ? [...row.map(colour.dim), ""] : [...row, ""];
}

function tableOf(kind: string, figures: Figures[]): string {
  const head = [kind, "Mode", "Hits", "Labels", "Wrong", "False positives (95%)", ""];
  return table(head, figures.map(rowOf));
}

/** Every rule and gate, and what to do next. */
export function describeAudit({ rules, gates }: Audit): string {
  const all = [...rules, ...gates];
  const open = all.reduce((sum, { hits, labels }) => sum + hits - labels, 0);
  const next = all.some(({ hits }) => hits > 0)
    ? `${counted(open, "hit has", "hits have")} no label. \`anu audit label\` goes through them, and \`anu audit <rule|gate>\` lists one's hits.`
    : "There is no hit yet. `anu replay` finds those in past sessions.";
  return [tableOf("Rule", rules), tableOf("Gate", gates), next].join("\n\n");
}

const bullets = (lines: string[]): string => lines.map((line) => `\n  - ${line}`).join("");

/** When a hit happened. */
export function timeOf({ recorded_at }: Hit): string {
  return localTime(isoTime(recorded_at)).slice(0, 16);
}

/** One rule or gate, with its latest hits. `matches` says what a rule is about. */
export function describeGuard(figures: GuardAudit, matches?: string): string {
  const { name, kind, standing, missing, hit_list } = figures;
  const rows = hit_list
    .slice(0, SHOWN_HITS)
    .map((hit) => [
      oneLine(hit.id),
      timeOf(hit),
      hit.label ?? "",
      oneLine(hit.task_id ?? ""),
      oneLine(hit.what, 80),
    ]);
  const hits = table(["Hit", "When", "Label", "Task", "What"], rows);
  return [
    matches && oneLine(`${name}: ${matches}`, 600),
    tableOf(kind === "rule" ? "Rule" : "Gate", [figures]),
    standing === "observing" && `It cannot be promoted yet:${bullets(missing)}`,
    rows.length > 0 && [hits, ...andMore(hit_list.length, rows.length)].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What came of `anu promote`. */
export function describePromotion({ name, kind, outcome, from, to, missing }: Move): string {
  if (outcome === "unchanged") return `${name} is in ${to} mode already.`;
  if (outcome === "refused") {
    return `${name} stays in ${from} mode:${bullets(missing)}\n\`anu audit ${name}\` shows its hits and labels; --force overrides.`;
  }
  const forced = missing.length > 0 ? ` It is on record that you overrode:${bullets(missing)}` : "";
  const reach = kind === "gate" ? " for tasks dispatched from now on" : "";
  return `${name} went from ${from} to ${to}${reach}.${forced}\n\`anu demote ${name}\` takes it back.`;
}
