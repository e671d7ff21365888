export { allBlocks, allInlines, type Block, type ListItem } from "./markdown/blocks.ts";
export { codeSpans, type Inline, type Span } from "./markdown/inline.ts";
export { type MarkdownDocument, parseMarkdown } from "./markdown/parse.ts";
export { findSections, type Section } from "./markdown/sections.ts";
