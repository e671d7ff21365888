import { type Block, listItems } from "../markdown/blocks.ts";
import { findSections, headingMatches, type Section } from "../markdown/sections.ts";

/** The sections headed by one of `names`, or else the lists under a plain label like "Unresolved:". */
export function reportSections(
  blocks: readonly Block[],
  names: readonly string[],
): Pick<Section, "title" | "blocks">[] {
  const headed = findSections(blocks, names);
  if (headed.length > 0) return headed;
  const labelled = [
    ...blocks.flatMap((block, index) =>
      block.kind === "paragraph"
        ? { title: block.text, blocks: blocks.slice(index + 1, index + 2) }
        : [],
    ),
    ...listItems(blocks).map((item) => ({ title: item.text, blocks: item.blocks })),
  ];
  return labelled.filter(({ title }) => title.endsWith(":") && headingMatches(title, names));
}
