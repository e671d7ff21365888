export { allBlocks, allInlines, type Block, type ListItem } from "./markdown/blocks.ts";
export { codeSpans, type Inline, type Span } from "./markdown/inline.ts";
export { type MarkdownDocument, parseMarkdown } from "./markdown/parse.ts";
export { findSections, type Section } from "./markdown/sections.ts";
export type { TaskScope } from "./tasks/allowed-resources.ts";
export type { MentionedCommand } from "./tasks/commands.ts";
export { chairAuthorizationId, taskIdOf } from "./tasks/fields.ts";
export { redoneTasks } from "./tasks/redoes.ts";
export { parseTask, type Task } from "./tasks/task.ts";
