import { allBlocks, allInlines, type Block } from "@anu/documents";
import { filled, type Row, readGrids, readLineRow, readTableRows } from "./rows.ts";

/** A finding written outside a table, with the text that is nested under it. */
interface Entry extends Row {
  isListItem: boolean;
  details: Block[];
}

function readEntries(blocks: readonly Block[]): Entry[] {
  const entries: Entry[] = [];
  let headed: Entry | undefined;
  const add = (text: string, isListItem: boolean, details: Block[] = []): Entry => {
    const entry = { ...readLineRow(text), isListItem, details };
    entries.push(entry);
    return entry;
  };
  for (const block of blocks) {
    if (block.kind === "heading") {
      headed = readLineRow(block.text).id ? add(block.text, false) : undefined;
    } else if (headed) headed.details.push(block);
    else if (block.kind === "list")
      for (const item of block.items) add(item.text, true, item.blocks);
    else if (block.kind === "paragraph") {
      // `REV-1: …` states a finding, while `REV-1 was fixed` only mentions one.
      for (const [line] of block.text.matchAll(/^.{2,24}?\d\]?(?::| [—–(-]).*/gm)) add(line, false);
    }
  }
  return entries;
}

/** The findings of one section: its tables' rows, then those written as a list, lines or headings. */
export function readSectionRows(blocks: readonly Block[], file: string): Row[] {
  const tabled = readGrids(allBlocks(blocks)).flatMap((grid) => readTableRows(grid, file));
  const tabledIds = new Set(tabled.map(({ id }) => id));
  const entries = readEntries(blocks);
  // Beside a table of findings, a list item without an id is a remark.
  const takesPlainItems = tabled.length === 0;
  const listed = entries
    .filter(({ id, isListItem }) => (id ? !tabledIds.has(id) : isListItem && takesPlainItems))
    .map(({ id, agent, location, summary, details }) => {
      const parts = [summary, ...allInlines(details).map(({ text }) => text)];
      return { id, agent, location, summary: parts.join(" ").replace(/\s+/g, " ").trim() };
    });
  return [...tabled, ...listed.filter(({ summary }) => summary !== "")];
}

/** In a section without findings, the text that does not say why there are none. */
export function unreadProse([, ...blocks]: readonly Block[]): Block | undefined {
  const texts = allBlocks(blocks).flatMap((block) =>
    (block.kind === "paragraph" || block.kind === "code") && filled(block.text) ? [block] : [],
  );
  const saysNone = /\b(?:no|none|nothing|fixed|resolved)\b|없|해[결소]/i;
  return texts.some(({ text }) => saysNone.test(text)) ? undefined : texts[0];
}
