import { type Block, findSections, headingMatches, listItems, type Section } from "@anu/documents";

/** "Remaining / Unresolved" has two names. A phrase, as in "Lint and unresolved imports", is none. */
function namesIn(heading: string): string[] {
  const [, ...others] = heading.split(/[/,&·|]| (?:and|or|및) /i, 5);
  const isName = (part: string): boolean =>
    /^\S+(?: (?:issues?|items?|work|reviewed|사항|이슈|항목))?(?::| ?\(.*)?$/i.test(
      part.trim().slice(0, 80),
    );
  return [heading, ...others.filter(isName)];
}

/** The sections headed by one of `names`, or else the lists under a plain label like "Unresolved:". */
export function reportSections(
  blocks: readonly Block[],
  names: readonly string[],
): Pick<Section, "title" | "blocks">[] {
  const headed = findSections(blocks, names, namesIn);
  if (headed.length > 0) return headed;
  const labelled = [
    ...blocks.flatMap((block, index) =>
      block.kind === "paragraph"
        ? { title: block.text, blocks: blocks.slice(index + 1, index + 2) }
        : [],
    ),
    ...listItems(blocks).map((item) => ({ title: item.text, blocks: item.blocks })),
  ];
  return labelled.filter(
    ({ title }) =>
      title.endsWith(":") && namesIn(title).some((name) => headingMatches(name, names)),
  );
}
