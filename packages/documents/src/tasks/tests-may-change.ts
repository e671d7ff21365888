import { allBlocks, type Block } from "../markdown/blocks.ts";

const NOTHING = /^(?:none|nothing|n\/a|없음|-|)\.?$/i;
const BULLET = /^\s*(?:- )?(?:\[[ xX]\] )?/;
const REASON = /: | [–—#(-]/;
const CODE = /`([^`]+)`/g;
/** A remark may name a test in order to keep it. */
const KEEPS = /\b(?:not|never|except)\b|n['’]t|금지|제외/i;

function unquoted(text: string): string {
  return text.trim().replace(/^["']|["']$/g, "");
}

/** A line's code, or else its words. What a reason after them names is not listed. */
function entriesOn(source: string): string[] {
  const line = source.replace(BULLET, "").replace(/~~.*?~~/g, "");
  const masked = line.replace(CODE, (code) => "`".repeat(code.length));
  const start = Math.max(0, masked.indexOf("`"));
  const length = masked.slice(start).search(REASON);
  const end = length < 0 ? line.length : start + length;
  if (KEEPS.test(masked.slice(0, end)) && masked.includes("`")) return [];
  const named = line.slice(start, end);
  if (named.includes("`")) return [...named.matchAll(CODE)].map(([, code = ""]) => code);
  const parts = named.split(",").map(unquoted);
  return parts.some((part) => part.includes(" ")) ? [unquoted(named)] : parts;
}

/** Lines are read as they were typed, since Markdown takes `**` and `__` for emphasis. */
function linesOf(block: Block): string[] {
  if (block.kind === "code") return block.text.split("\n");
  if (block.kind === "paragraph") return block.source.split("\n");
  return block.kind === "table" ? block.rows.map(([first]) => first?.source ?? "") : [];
}

/** The globs and test names in a `tests_may_change` section. */
export function testsThatMayChange(blocks: readonly Block[]): string[] {
  const entries = allBlocks(blocks).flatMap(linesOf).flatMap(entriesOn);
  return [...new Set(entries)].filter((entry) => !NOTHING.test(entry) && !entry.endsWith(":"));
}
