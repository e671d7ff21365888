import type { Block } from "../markdown/blocks.ts";
import { headingLevel } from "../markdown/sections.ts";
import { CLAUSE_BREAK, FORBIDS, isProhibition, LABEL_END, readLine } from "./path-line.ts";

/** The paths that a section lists, sorted by what the author says of them. */
export interface ListedPaths {
  affected: string[];
  forbidden: string[];
}

/**
 * Reads the paths in lists, tables, fences and plain lines. A "do not change" label forbids what
 * stands under it, or on its line.
 */
export function listedPaths(blocks: readonly Block[], allForbidden = false): ListedPaths {
  const affectedLines: string[][] = [];
  const forbiddenLines: string[][] = [];

  /** Gives whether the lines that follow are forbidden. */
  function addLines(source: string, inherited: boolean, current: boolean): boolean {
    let forbidden = current;
    for (const line of source.split(CLAUSE_BREAK).map(readLine)) {
      const { paths, lead, bracketed, forbids, isAboutPart } = line;
      const isLabel = LABEL_END.test(lead);
      if (isLabel) forbidden = inherited;
      if (paths.length === 0) forbidden ||= forbids || (isLabel && FORBIDS.test(lead));
      if (forbidden && paths.length === 0) forbiddenLines.push(bracketed);
      if (forbids || (forbidden && !isAboutPart)) forbiddenLines.push(paths);
      else if (!forbidden) affectedLines.push(paths);
    }
    return forbidden;
  }

  function walk(children: readonly Block[], inherited: boolean): void {
    let forbiddenLevel = inherited ? 0 : undefined;
    let forbidden = inherited;
    for (const block of children) {
      const level = headingLevel(block);
      if (level !== undefined && "spans" in block && readLine(block.source).paths.length === 0) {
        if (level <= (forbiddenLevel ?? level)) {
          forbiddenLevel = FORBIDS.test(block.text) ? level : undefined;
        }
        forbidden = forbiddenLevel !== undefined;
      } else if ("spans" in block) {
        forbidden = addLines(block.source, forbiddenLevel !== undefined, forbidden);
      } else if (block.kind === "code") addLines(block.text, forbidden, forbidden);
      else if (block.kind === "quote") walk(block.blocks, forbidden);
      else if (block.kind === "list") {
        for (const item of block.items) {
          // A label with no blank line above it is parsed as the end of the item before.
          const [own = "", ...following] = item.source.split("\n");
          walk(item.blocks, addLines(own, forbidden, forbidden));
          forbidden = addLines(following.join("\n"), forbiddenLevel !== undefined, forbidden);
        }
      } else {
        for (const row of block.rows) {
          const rowForbidden = forbidden || row.some(({ text }) => isProhibition(text));
          const cell = row.find(({ source }) => readLine(source).paths.length > 0);
          addLines(cell?.source ?? "", rowForbidden, rowForbidden);
        }
      }
    }
  }

  walk(blocks, allForbidden);
  return { affected: affectedLines.flat(), forbidden: forbiddenLines.flat() };
}
