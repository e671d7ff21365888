import { basename } from "node:path";
import { allBlocks, textsOf } from "../markdown/blocks.ts";
import { shortened } from "../markdown/inline.ts";
import { type MarkdownDocument, parseMarkdown } from "../markdown/parse.ts";
import { headingMatches } from "../markdown/sections.ts";
import { TASK_HEADINGS } from "./headings.ts";

/** Finds `name: value`. One line is read, so that the rest need not be valid YAML. */
function fieldIn(text: string | undefined, name: string): string | undefined {
  const field = new RegExp(
    `^["']?${name.replaceAll("_", "[ _-]")}["']? *: *["']?([^\\s"'#]+)`,
    "im",
  );
  const value = field.exec(text ?? "")?.[1];
  return value && !/^(?:null|none|n\/a|없음|[~-])$/i.test(value) ? value : undefined;
}

/** The front matter and the prose, in which a field may be a line, a list item or a table's row. */
function fieldLines({ frontMatter, blocks }: MarkdownDocument): string {
  const texts = allBlocks(blocks).flatMap((block) => textsOf(block, ":"));
  return [frontMatter, ...texts].join("\n");
}

/** "task_id: the id of the job" describes a field of the product's, so the id must end its line. */
const TASK_ID_LINE = /^task[_-]id *: *["']?(\w[\w.+-]*)["']? *$/im;
const TYPE_NAME = /^(?:str(?:ing)?|int(?:eger)?|number|uuid|null|none|required|optional)$/i;

/** A task's id: `task_id` in its front matter or on a line, else its file's name without `.md`. */
export function taskIdOf(text: string, file: string): string {
  const document = parseMarkdown(text, file);
  const [, onLine] = TASK_ID_LINE.exec(fieldLines(document)) ?? [];
  const inText = onLine && !TYPE_NAME.test(onLine) ? onLine : undefined;
  return fieldIn(document.frontMatter, "task_id") ?? inText ?? basename(file).replace(/\.md$/i, "");
}

const FIELD_LINE = /^(?:task[_-]id|chair[_ -]authorization[_ -]id) *:/i;
const SECTION_NAMES = [...Object.values(TASK_HEADINGS).flat(), "description", "설명", "개요"];
const LONGEST_TITLE = 100;

function titleInFrontMatter(frontMatter = ""): string | undefined {
  const [field] = /^title:.*(?:\n +.*)*/m.exec(frontMatter) ?? [];
  if (field === undefined) return undefined;
  // One field is read, so that the rest need not be valid YAML.
  const value = field.replace(/^title: *(?:[>|][+-]?)?/, "").trim();
  return value.replace(/^(["'])(.*)\1$/s, "$2").replaceAll("''", "'");
}

/** What a task is called, in one short line. */
export function titleOf({ frontMatter, blocks }: MarkdownDocument): string | null {
  const lines = allBlocks(blocks.slice(0, 10)).flatMap((block) => {
    if (!("spans" in block)) return [];
    const isSectionName =
      /^\S+(?: \S+)?$/.test(block.text) && headingMatches(block.text, SECTION_NAMES);
    return isSectionName ? [] : block.text.split("\n");
  });
  const opening = lines.find((line) => line !== "" && !FIELD_LINE.test(line));
  const title = titleInFrontMatter(frontMatter) || opening;
  return title ? shortened(title, LONGEST_TITLE) : null;
}

/** The operator's authorization, from the front matter or a line of the task. */
export function authorizationIn(document: MarkdownDocument): string | null {
  return fieldIn(fieldLines(document), "chair_authorization_id") ?? null;
}

/** A task's `chair_authorization_id`, whatever state the rest of its text is in. */
export function chairAuthorizationId(text: string): string | null {
  return authorizationIn(parseMarkdown(text));
}
