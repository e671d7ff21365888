import type { Block } from "../markdown/blocks.ts";
import { findSections, headingMatches, type Section } from "../markdown/sections.ts";

/** The sections headed by one of `names`, or else the lists under a plain label like "Unresolved:". */
export function reportSections(
  blocks: readonly Block[],
  names: readonly string[],
): Pick<Section, "title" | "blocks">[] {
  const headed = findSections(blocks, names);
  if (headed.length > 0) return headed;
  return blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    const isLabel = block.kind === "paragraph" && block.text.endsWith(":");
    return isLabel && next && headingMatches(block.text, names)
      ? { title: block.text, blocks: [next] }
      : [];
  });
}
