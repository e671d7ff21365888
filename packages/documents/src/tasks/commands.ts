import { type Block, type ListItem, listItems } from "../markdown/blocks.ts";
import type { Inline } from "../markdown/inline.ts";

/** A command in a task, with the words that say what to expect of it. */
export interface MentionedCommand {
  command: string;
  prose: string;
  /** An earlier line of its fence, such as `cd web`, without which it means something else. */
  needs?: string;
}

const SHELL_LANGUAGES = ["", "sh", "bash", "zsh", "shell", "console", "shell-session", "text"];
/** Opens with a program or a variable, as `200 OK` and `{"ok": true}` do not. */
const COMMAND_LIKE = /^(?:[A-Z_]+=|[!([] |\(?(?:\.{0,2}\/)?[a-z][\w./+-]*(?:[\s;|]|$))(?![=:] )/;
const PROMPT = /^\$ +/;
/** Opens a line that says what the command above it should give. */
const OUTCOME = /^(?:→|[-=]>|expect|should|result|기대|예상|결과)/i;
const JOINS_COMMANDS = /^(?:[\s,와과및]|and)+$/;
/** Joined commands each keep a copy of their words, so a run of them needs an end. */
const MOST_JOINED = 50;

/** A line's code, and its comment. A `#` before the last quotation mark may be inside a string. */
function splitAtComment(line: string): string[] {
  const quoted = Math.max(line.lastIndexOf('"'), line.lastIndexOf("'")) + 1;
  const [code, remark = ""] = line.slice(quoted).split(/\s#/, 2);
  return [line.slice(0, quoted) + code, remark];
}

function inFence(text: string, prose: string): MentionedCommand[] {
  const lines = text
    .replace(/ ?\\\n(?:> )?\s*/g, " ")
    .replace(/(\||&&) *\n\s*/g, "$1 ")
    .split("\n")
    .map((line) => line.trim());
  // Where some lines have a prompt, the others are output.
  const hasPrompts = lines.some((line) => PROMPT.test(line));
  const found: MentionedCommand[] = [];
  let comment = "";
  let needs: string | undefined;
  let above: MentionedCommand | undefined;
  const endsInComment = lines.findLast(Boolean)?.startsWith("#");
  for (const [index, line] of lines.entries()) {
    // A comment is about the next command, unless the fence's layout shows it to be an outcome.
    const isOutcome = line.startsWith("#") && (endsInComment || !lines[index + 1]);
    if (above && isOutcome) above.prose += `\n${line}`;
    else if (line.startsWith("#") || line === "") comment = line && `${comment} ${line}`;
    above = undefined;
    if (hasPrompts && !PROMPT.test(line)) continue;
    const [code = "", remark = ""] = splitAtComment(line.replace(PROMPT, ""));
    const command = code.trimEnd();
    if (!COMMAND_LIKE.test(command)) continue;
    above = { command, prose: `${comment} ${remark}`.trim() || prose, ...(needs && { needs }) };
    found.push(above);
    comment = "";
    if (/^(?:cd|pushd|export|source|for|while|if)\s|^\w+=\S*$|<</.test(command)) needs ??= command;
  }
  return found;
}

/** Each command gets the words up to the next one, and those of its own clause before it. In "`a` and `b` print nothing", both get the same. */
function inProse({ spans }: Inline, context: string): MentionedCommand[] {
  const found: MentionedCommand[] = [];
  let words = "";
  let hasNewClause = false;
  let joined: MentionedCommand[] = [];
  for (const { kind, text, struck } of spans) {
    if (struck) continue;
    const command = text.replace(PROMPT, "").trim();
    const previous = found.at(-1);
    // A lone word after a command is what it prints or looks for, unless a new clause has begun.
    const isOperand = previous && !command.includes(" ") && !hasNewClause;
    if (kind !== "code" || !COMMAND_LIKE.test(command) || isOperand) {
      words += text;
      hasNewClause ||= /[,;.\n]|\band\b/.test(text);
      continue;
    }
    const clause = previous
      ? (/(?<=[,;\n]|\. |\band\b)[^,;.\n]*$/.exec(words.slice(-300))?.[0] ?? "")
      : words;
    for (const each of joined) each.prose += words.slice(0, words.length - clause.length);
    const isJoined = previous && joined.length < MOST_JOINED && JOINS_COMMANDS.test(words);
    const mention = { command, prose: isJoined ? previous.prose : `${context}\n${clause} ` };
    found.push(mention);
    if (isJoined) joined.push(mention);
    else joined = [mention];
    words = "";
    hasNewClause = false;
  }
  for (const each of joined) each.prose += words;
  return found;
}

/** The text of an "Expected: no output" that follows a command. One that ends in a colon looks ahead. */
function outcomeIn(next: Block | Inline | undefined): string {
  if (!next || !("spans" in next) || inProse(next, "").length > 0) return "";
  return OUTCOME.test(next.text) && !next.text.endsWith(":") ? next.text : "";
}

/** Adds what follows some commands to the prose of the last. */
function followedBy(commands: MentionedCommand[], notes: string[]): MentionedCommand[] {
  return commands.map((each) =>
    each === commands.at(-1) ? { ...each, prose: [each.prose, ...notes].join("\n") } : each,
  );
}

function inItem(item: ListItem, context: string): MentionedCommand[] {
  const own = inProse(item, context);
  const inner = mentionedCommands(item.blocks, own.length > 0 ? context : item.text);
  if (inner.length > 0) return [...own, ...inner];
  return followedBy(
    own,
    listItems(item.blocks).map(({ text }) => text),
  );
}

function inBlock(block: Block, lead: string): MentionedCommand[] {
  switch (block.kind) {
    case "code":
      return SHELL_LANGUAGES.includes(block.language) ? inFence(block.text, lead) : [];
    case "quote":
      return mentionedCommands(block.blocks, lead);
    case "list":
      return block.items.flatMap((item, index) =>
        followedBy(inItem(item, lead), [outcomeIn(block.items[index + 1])]),
      );
    case "table":
      return block.rows.flatMap((row) =>
        row.flatMap((cell) => {
          const others = row.filter((other) => other !== cell).map(({ text }) => text);
          return inProse(cell, others.join("\n"));
        }),
      );
    default:
      return inProse(block, lead);
  }
}

/** The commands in backticks and shell fences, in order. */
export function mentionedCommands(blocks: readonly Block[], context = ""): MentionedCommand[] {
  return blocks.flatMap((block, index) => {
    const before = blocks[index - 1];
    // A heading, or a line that ends in a colon, speaks for the list or fence under it.
    const introduces =
      before && "spans" in before && (before.kind === "heading" || /:$/.test(before.text));
    const lead = introduces && !("spans" in block) ? before.text : context;
    return followedBy(inBlock(block, lead), [outcomeIn(blocks[index + 1])]);
  });
}

/** The commands of a `goal_assertions` section: one for each list item, and each line of a fence. */
export function assertedCommands(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    if (block.kind !== "list") return mentionedCommands([block]).map(({ command }) => command);
    return block.items.flatMap((item) => {
      const spans = item.spans.filter(({ struck, text }) => !struck && text.trim() !== "");
      const [first] = spans;
      const codes = spans.filter(({ kind }) => kind === "code").map(({ text }) => text);
      const bare =
        COMMAND_LIKE.test(item.text) && item.text.includes(" ") && first ? item.source : undefined;
      const labelled = codes.find((code) => code.includes(" ")) ?? codes[0] ?? bare;
      const command = first?.kind === "code" ? first.text : labelled;
      return command ? [command.replace(PROMPT, "")] : assertedCommands(item.blocks);
    });
  });
}
