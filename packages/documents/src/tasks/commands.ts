import type { Block } from "../markdown/blocks.ts";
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
  for (const line of lines) {
    if (line.startsWith("#") || line === "") comment = line && `${comment} ${line}`;
    if (hasPrompts && !PROMPT.test(line)) continue;
    const [code = "", remark = ""] = line.replace(PROMPT, "").split(/\s#(?=[^"']*$)/);
    const command = code.trimEnd();
    if (!COMMAND_LIKE.test(command)) continue;
    found.push({ command, prose: `${comment} ${remark}`.trim() || prose, ...(needs && { needs }) });
    comment = "";
    if (/^(?:cd|pushd|export|source|for|while|if)\s|^\w+=\S*$|<</.test(command)) needs ??= command;
  }
  return found;
}

/** Each command gets the words up to the next one, and those of its own clause before it. */
function inProse({ spans }: Inline, context: string): MentionedCommand[] {
  const found: MentionedCommand[] = [];
  let words = "";
  for (const { kind, text, struck } of spans) {
    if (struck) continue;
    const command = text.replace(PROMPT, "").trim();
    const previous = found.at(-1);
    // A lone word after a command is what it prints or looks for, unless a new clause has begun.
    const isOperand = previous && !command.includes(" ") && !/[,;.\n]|\band\b/.test(words);
    if (kind !== "code" || !COMMAND_LIKE.test(command) || isOperand) {
      words += text;
      continue;
    }
    const clause = previous
      ? (/(?<=[,;\n]|\. |\band\b)[^,;.\n]*$/.exec(words.slice(-300))?.[0] ?? "")
      : words;
    if (previous) previous.prose += words.slice(0, words.length - clause.length);
    found.push({ command, prose: `${context}\n${clause} ` });
    words = "";
  }
  const last = found.at(-1);
  if (last) last.prose += words;
  return found;
}

/** The commands in backticks and shell fences, in order. */
export function mentionedCommands(blocks: readonly Block[], context = ""): MentionedCommand[] {
  return blocks.flatMap((block, index) => {
    const before = blocks[index - 1];
    // A heading, or a line that ends in a colon, speaks for the list or fence under it.
    const introduces =
      before && "spans" in before && (before.kind === "heading" || /:$/.test(before.text));
    const lead = introduces ? before.text : context;
    switch (block.kind) {
      case "code":
        return SHELL_LANGUAGES.includes(block.language) ? inFence(block.text, lead) : [];
      case "quote":
        return mentionedCommands(block.blocks, lead);
      case "list":
        return block.items.flatMap((item) => {
          const own = inProse(item, lead);
          const inner = mentionedCommands(item.blocks, own.length > 0 ? lead : item.text);
          const notes = item.blocks.flatMap((child) => (child.kind === "list" ? child.items : []));
          const last = own.at(-1);
          if (last && inner.length === 0)
            last.prose += notes.map(({ text }) => `\n${text}`).join("");
          return [...own, ...inner];
        });
      case "table":
        return block.rows.flatMap((row) =>
          row.flatMap((cell) => {
            const others = row.filter((other) => other !== cell).map(({ text }) => text);
            return inProse(cell, others.join("\n"));
          }),
        );
      default:
        return inProse(block, context);
    }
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
