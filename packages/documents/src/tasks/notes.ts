import type { Block } from "../markdown/blocks.ts";
import { findSections } from "../markdown/sections.ts";
import { TASK_HEADINGS } from "./headings.ts";

/** Backlog.md marks these sections, and they may hold headings of any level. */
const MARKER = /^<!-- SECTION:(?:NOTES|FINAL_SUMMARY):(BEGIN|END) -->/;

function markedLines(text: string): Set<number> {
  const marked = new Set<number>();
  let start: number | undefined;
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const edge = MARKER.exec(line)?.[1];
    if (edge === "BEGIN") start = index;
    if (edge !== "END" || start === undefined) continue;
    for (let inside = start; inside < index; inside += 1) marked.add(inside);
    start = undefined;
  }
  return marked;
}

/** A task's blocks, less the notes of whoever worked on it, which require nothing. */
export function withoutNotes(blocks: readonly Block[], text: string): Block[] {
  const marked = markedLines(text);
  const unmarked = blocks.filter(({ line }) => !marked.has(line));
  const notes = new Set(
    findSections(unmarked, TASK_HEADINGS.notes).flatMap((section) => section.blocks),
  );
  return unmarked.filter((block) => !notes.has(block));
}
