import { allBlocks, type Block } from "@anu/documents";
import { columnOf, readGrids, readLineRow } from "./rows.ts";

/** What a finding turned out to be, once the change had been merged for a while. */
export const SCORES = ["VALID", "INVALID", "UNCERTAIN"] as const;

/** One of {@link SCORES}. */
export type Score = (typeof SCORES)[number];

/** The score that `text` opens with. A placeholder, which offers several, is none. */
function scoreIn(text: string): Score | undefined {
  const word = /^\P{L}*(\w+)(?:\P{L}*$|\s*[(:,—–]|\s+- )/u.exec(text)?.[1]?.toUpperCase();
  const isPlaceholder = /valid\W+(?:or )?(?:invalid|uncertain)/i.test(text);
  return isPlaceholder ? undefined : SCORES.find((score) => score === word);
}

/** Every score in a document, by finding: a cell in the finding's row, or a line `REV-001: VALID`. */
export function readScores(blocks: readonly Block[]): Map<string, Score> {
  const all = allBlocks(blocks);
  const tabled = readGrids(all).flatMap(({ header, rows }) => {
    const id = Math.max(columnOf(header, "id"), 0);
    const summary = columnOf(header, "summary");
    return rows.map((row) => ({ id: row[id] ?? "", cells: row.filter((_, at) => at !== summary) }));
  });
  const listed = all
    .flatMap((block) => (block.kind === "paragraph" ? block.text.split("\n") : []))
    .map(readLineRow)
    .map(({ id, summary }) => ({ id, cells: [summary] }));
  const scores = new Map<string, Score>();
  for (const { id, cells } of [...tabled, ...listed]) {
    const score = cells.map(scoreIn).find(Boolean);
    if (score) scores.set(id, score);
  }
  return scores;
}
