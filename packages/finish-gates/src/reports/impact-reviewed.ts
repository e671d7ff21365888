import type { Inline } from "@anu/documents";
import { type Block, listItems } from "@anu/documents";
import { anyOf } from "@anu/documents/patterns";
import { reportSections } from "./sections.ts";

/** A path or a glob that the agent says it checked. `reason` is empty when it gave none. */
export interface ReviewedPath {
  path: string;
  reason: string;
}

/** Commas belong to a path only in braces, and a Korean particle after its extension is no part of it. */
const BARE_PATH = /(?:\{[^\s{}]*\}|[^\s,:"'`가-힣]|(?<!\.\w{1,5})[가-힣])+/;
/** A path in backticks, in a link, in bold, or bare. */
const PATH = anyOf(
  /(?:\*\*)?`([^`]+)`(?:\*\*)?|\[`?([^\]`]+)`?\]\([^)]*\)|\*\*([\w.][^\s*]*)\*\*/,
  new RegExp(String.raw`(?=[^\s:]*(?:[*/]|\.\w))(${BARE_PATH.source})`),
);
const SEPARATOR = /(?:[\s,"']|(?<= )(?:and|\/) ){0,80}/;
/** One of the paths that open an entry. */
const LEADING_PATH = new RegExp(`${SEPARATOR.source}(?:${PATH.source})(?::\\d+)?`, "gy");
/** What may come before the first path: a bullet, a box, a YAML key or a verb. */
const OPENING = /^\s*(?:- |\[[ x]\] |(?:path|file|glob): |(?:checked|reviewed):? )+/i;

/** Entries are read as written, since Markdown takes `__init__.py` and `**` for emphasis. */
function readEntry(source: string, note = ""): ReviewedPath[] {
  const matches = [...source.replace(OPENING, "").matchAll(LEADING_PATH)];
  const last = matches.at(-1);
  const rest = last?.input.slice(last.index + last[0].length).trim() || note;
  const reason = rest.replace(/^\P{L}*(?:reason: )?|[`)]/gu, "");
  return matches.map((match) => ({
    path: match
      .slice(1)
      .join("")
      .replace(/^\.\/|:\d+$/g, ""),
    reason,
  }));
}

/** A path may be in any column, and its reason is what follows it. */
function entriesInRow(cells: Inline[]): ReviewedPath[] {
  const readings = cells.map(({ source }, column) => {
    const following = cells.slice(column + 1).map(({ text }) => text);
    return readEntry(source, following.join(" "));
  });
  return readings.find((entries) => entries.length > 0) ?? [];
}

/** `note` is the text above, which may give one reason for all the paths under it. */
function entriesIn(blocks: readonly Block[], note = ""): ReviewedPath[] {
  return blocks.flatMap((block, index) => {
    switch (block.kind) {
      case "list": {
        const above = blocks[index - 1];
        const shared = above?.kind === "paragraph" ? above.text : note;
        return block.items.flatMap((item) => {
          const own = readEntry(item.source, listItems(item.blocks)[0]?.text ?? shared);
          return own.length > 0 ? own : entriesIn(item.blocks, item.text);
        });
      }
      case "table":
        return block.rows.flatMap(entriesInRow);
      case "paragraph":
        return block.source.split("\n").flatMap((line) => readEntry(line));
      case "code":
        return block.text.split(/\n(?!\s{0,80}reason:)/).flatMap((entry) => readEntry(entry));
      default:
        return [];
    }
  });
}

/** The entries of the report's `impact_reviewed` section. */
export function findImpactReviewed(blocks: readonly Block[]): ReviewedPath[] {
  return reportSections(blocks, ["impact_reviewed"]).flatMap((section) =>
    entriesIn(section.blocks),
  );
}
