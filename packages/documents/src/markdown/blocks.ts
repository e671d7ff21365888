import type { Inline } from "./inline.ts";

/** Where something is in the source: its first line, counted from 0, and the line after its last. */
export interface Lines {
  line: number;
  endLine: number;
}

/** One item of a list. Its own text is that of its first paragraph; `blocks` is what follows. */
export interface ListItem extends Lines, Inline {
  /** Set for `[x]` and `[ ]`, which are then no part of the text. */
  checked?: boolean;
  blocks: Block[];
}

/** One block of a document. */
export type Block = Lines &
  (
    | ({ kind: "heading"; level: number } & Inline)
    | ({ kind: "paragraph" } & Inline)
    | { kind: "code"; language: string; text: string }
    | { kind: "quote"; blocks: Block[] }
    | { kind: "list"; items: ListItem[] }
    | { kind: "table"; header: Inline[]; rows: Inline[][] }
  );

/** Every block, at any depth, in reading order. A list item's own text comes as a paragraph. */
export function allBlocks(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.kind === "quote") return [block, ...allBlocks(block.blocks)];
    if (block.kind !== "list") return [block];
    const inner = block.items.flatMap(({ blocks: rest, ...item }): Block[] => [
      { kind: "paragraph", ...item },
      ...allBlocks(rest),
    ]);
    return [block, ...inner];
  });
}

/** Every heading, paragraph, list item and table cell, in reading order. Fences are not among them. */
export function allInlines(blocks: readonly Block[]): Inline[] {
  return allBlocks(blocks).flatMap((block): Inline[] => {
    if (block.kind === "table") return [block.header, ...block.rows].flat();
    return "spans" in block ? [block] : [];
  });
}

/** A block's own text; a table gives each row's cells joined by `separator`, and a fence nothing. */
export function textsOf(block: Block, separator: string): string[] {
  if (block.kind !== "table") return "spans" in block ? [block.text] : [];
  return block.rows.map((row) => row.map(({ text }) => text).join(separator));
}

/** The items of the lists among `blocks`. Nested items stay inside their parent. */
export function listItems(blocks: readonly Block[]): ListItem[] {
  return blocks.flatMap((block) => (block.kind === "list" ? block.items : []));
}
