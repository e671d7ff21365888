import type { Block } from "../markdown/blocks.ts";
import { reportSections } from "./sections.ts";

/** A path or a glob that the agent says it checked. `reason` is empty when it gave none. */
export interface ReviewedPath {
  path: string;
  reason: string;
}

/** One of the paths that open an entry: in backticks, a link, in bold, or bare. */
const LEADING_PATH =
  /[\s,"']*(?:and )?(?:(?:\*\*)?`([^`]+)`(?:\*\*)?|\[`?([^\]`]+)`?\]\([^)]*\)|\*\*([\w.][^\s*]*)\*\*|([^\s,:"'`]*[/*.][^\s,:"'`]+|[^\s,:"'`]+\/))(?::\d+)?/gy;

/** Entries are read as written, since Markdown takes `__init__.py` and `**` for emphasis. */
function readEntry(source: string, note = ""): ReviewedPath[] {
  const matches = [...source.replace(/^\s*(?:- |\[[ x]\] )+/i, "").matchAll(LEADING_PATH)];
  const last = matches.at(-1);
  const rest = last?.input.slice(last.index + last[0].length).trim() || note;
  const reason = rest.replace(/^\P{L}+|[`)]/gu, "");
  return matches.map((match) => ({
    path: match
      .slice(1)
      .join("")
      .replace(/^\.\/|:\d+$/g, ""),
    reason,
  }));
}

/** `note` is the text of the item above, which may give one reason for all the paths under it. */
function entriesIn(block: Block, note = ""): ReviewedPath[] {
  switch (block.kind) {
    case "list":
      return block.items.flatMap(({ source, text, blocks }) => {
        const [below] = blocks.flatMap((each) => (each.kind === "list" ? each.items : []));
        const own = readEntry(source, below?.text ?? note);
        return own.length > 0 ? own : blocks.flatMap((each) => entriesIn(each, text));
      });
    case "table":
      return block.rows.flatMap(([first, ...others]) =>
        readEntry(first?.source ?? "", others.map(({ text }) => text).join(" ")),
      );
    case "paragraph":
      return block.source.split("\n").flatMap((line) => readEntry(line));
    case "code":
      return block.text.split("\n").flatMap((line) => readEntry(line));
    default:
      return [];
  }
}

/** The entries of the report's `impact_reviewed` section. */
export function findImpactReviewed(blocks: readonly Block[]): ReviewedPath[] {
  return reportSections(blocks, ["impact_reviewed"]).flatMap((section) =>
    section.blocks.flatMap((block) => entriesIn(block)),
  );
}
