import type { GatesConfig } from "@anu/gate-config";
import type { Subject } from "./changes/changed-symbols.ts";
import type { ChangeKind } from "./changes/compare.ts";
import type { Hit } from "./references/search.ts";
import type { Gap } from "./source-tree.ts";

/** The limits of a scan, as `gates.impact_scanner` has them. */
export type ImpactSettings = Omit<GatesConfig["impact_scanner"], "enabled" | "mode">;

/** An export that has changed, or was asked about. */
export interface ChangedSymbol {
  file: string;
  symbol: string;
  change: ChangeKind;
}

/** A file's first use of a changed export. */
export interface Reference {
  file: string;
  line: number;
  symbol: string;
  defined_in: string;
}

/** What a change reaches beyond the files that it touched. */
export interface Impact {
  gate_result: "PASS" | "WARN" | "BLOCK";
  complete: boolean;
  changed_symbols: ChangedSymbol[];
  unmodified_references: Reference[];
  /** What could not be resolved, or is in a changed file. These do not count. */
  possible_references: (Reference & { reason: string })[];
  /** Why `complete` is false. */
  incomplete: Gap[];
}

/** Keeps one hit for each subject and file: a certain one, and the earliest. */
function bestHits(subjects: Subject[], hits: Hit[]): Hit[] {
  const best = new Map(subjects.map((subject) => [subject, new Map<string, Hit>()]));
  const isDoubted = ({ doubt }: Hit): number => Number(doubt !== undefined);
  for (const hit of hits.toSorted((a, b) => isDoubted(b) - isDoubted(a) || b.line - a.line)) {
    best.get(hit.subject)?.set(hit.file, hit);
  }
  return [...best.values()].flatMap((byFile) =>
    [...byFile.values()].sort((a, b) => (a.file < b.file ? -1 : 1)),
  );
}

function referenceOf({ file, line, subject }: Hit): Reference {
  return { file, line, symbol: subject.symbol, defined_in: subject.file };
}

/** Counts the files that certainly use a subject, and grades the result. */
export function gradeImpact(
  subjects: Subject[],
  allHits: Hit[],
  incomplete: Gap[],
  settings: ImpactSettings,
): Impact {
  const hits = bestHits(subjects, allHits);
  const certain = hits.filter(({ doubt }) => doubt === undefined);
  const count = new Set(certain.map(({ file }) => file)).size;
  const warns = count >= settings.warn_threshold || incomplete.length > 0;
  const belowBlock = warns ? "WARN" : "PASS";
  const used = new Set(hits.map(({ subject }) => subject));
  return {
    gate_result: count >= settings.block_threshold ? "BLOCK" : belowBlock,
    complete: incomplete.length === 0,
    changed_symbols: subjects
      .filter((subject) => !subject.isHidden || used.has(subject))
      .map(({ file, symbol, change }) => ({ file, symbol, change })),
    unmodified_references: certain.map(referenceOf),
    possible_references: hits.flatMap((hit) =>
      hit.doubt === undefined ? [] : [{ ...referenceOf(hit), reason: hit.doubt }],
    ),
    incomplete,
  };
}
