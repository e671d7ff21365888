import { basename } from "node:path";
import { allBlocks, textsOf } from "../markdown/blocks.ts";
import { type MarkdownDocument, parseMarkdown } from "../markdown/parse.ts";

/** Finds `name: value`. One line is read, so that the rest need not be valid YAML. */
function fieldIn(text: string | undefined, name: string): string | undefined {
  const field = new RegExp(
    `^["']?${name.replaceAll("_", "[ _-]")}["']? *: *["']?([^\\s"'#]+)`,
    "im",
  );
  const value = field.exec(text ?? "")?.[1];
  return value && !/^(?:null|none|n\/a|없음|[~-])$/i.test(value) ? value : undefined;
}

/** A task's id: `task_id` in its front matter, else its file's name without `.md`. */
export function taskIdOf(text: string, file: string): string {
  return (
    fieldIn(parseMarkdown(text).frontMatter, "task_id") ?? basename(file).replace(/\.md$/i, "")
  );
}

/** The operator's authorization, from the front matter or a line of the task. */
export function authorizationIn({ frontMatter, blocks }: MarkdownDocument): string | null {
  const texts = allBlocks(blocks).flatMap((block) => textsOf(block, ":"));
  return fieldIn([frontMatter, ...texts].join("\n"), "chair_authorization_id") ?? null;
}

/** A task's `chair_authorization_id`, whatever state the rest of its text is in. */
export function chairAuthorizationId(text: string): string | null {
  return authorizationIn(parseMarkdown(text));
}
