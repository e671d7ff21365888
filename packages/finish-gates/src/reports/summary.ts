import { allBlocks, type Block, findSections, headingLevel, shortened } from "@anu/documents";

const LONGEST_SUMMARY = 300;

/** The first prose under a "Summary" heading, or else in the report. A short line takes the next along. */
export function summaryOf(blocks: readonly Block[]): string {
  const [section] = findSections(blocks, ["summary", "요약"]);
  const opening = allBlocks((section?.blocks ?? blocks).slice(0, 20));
  let summary = "";
  for (const block of opening) {
    if (block.kind !== "paragraph" || headingLevel(block) !== undefined) continue;
    summary += ` ${block.text}`;
    if (summary.length > 60 || /[.!。]$/.test(summary)) break;
  }
  return shortened(summary, LONGEST_SUMMARY);
}
