import type { Block, Inline } from "@anu/documents";
import { headingLevel } from "@anu/documents";

/** A heading, paragraph, list item, table row or fence, with what introduces it. */
export interface Passage {
  kind: "prose" | "quote" | "code";
  /** Without markup, but for the backticks around code. Table cells are joined by arrows. */
  text: string;
  heading: string;
  /** The sentence before a fence or a quote, or the label above a list. */
  leadIn: string;
}

/** Labels are read again for every passage under them, so a long one is cut. */
const LONGEST_LABEL = 200;
/** An answer joins its label and may end in a colon itself, so the chain needs an end. */
const LONGEST_ANSWERED = 2000;

/** A fence of source code reports nothing. Output is often mislabelled, so the language is not enough. */
const PROGRAMMING_LANGUAGE = /^(?:diff|py|python|[jt]sx?|javascript|typescript|go|rust|java|ruby)$/;
const STATEMENT = /^[+\s-]*(?:assert|expect|def|func|fn|function|return|import|const)\b/m;

/** A label's whole answer, which means nothing without the label. */
const BARE_ANSWER =
  /^[^\w가-힣]*(?:none|nothing|n\/a|not applicable|skipped|(?:could )?not (?:be )?(?:done|performed|possible)|pending|해당\s*(?:사항\s*)?없음|없음|없습니다|생략|미실시|미수행|미진행|불가)(?! ?[\w가-힣])/i;

function wordsOf({ spans }: Inline): string {
  const words = spans.map(({ kind, text, struck }) => {
    if (struck || kind === "image") return "";
    return kind === "code" ? `\`${text}\`` : text;
  });
  // A line that goes on in lower case was wrapped; any other break ends a statement.
  return words
    .join("")
    .replace(/[‘’]/g, "'")
    .replace(/(?<=[a-zI,])\n(?=[a-z]+(?: \D|[.,]|$))/g, " ")
    .trim();
}

function rowText(cells: Inline[], header: Inline[]): string {
  const parts = cells.map(wordsOf).map((cell, column) => {
    if (column === 0) return cell;
    return /^\d+$/.test(cell) ? `, ${header[column]?.text}: ${cell}` : ` → ${cell}`;
  });
  return parts.join("");
}

/** Splits prose into sentences and lines. */
export function sentencesOf(text: string): string[] {
  return text.split(/\n|(?<=[.!?。])\s+(?![a-z→])/);
}

/** Flattens a report into passages, in reading order. */
export function readPassages(document: readonly Block[]): Passage[] {
  const passages: Passage[] = [];
  let heading = "";

  const addProse = (passage: Passage): void => {
    const label = passages.at(-1);
    const isAnswer =
      label?.kind === passage.kind &&
      (label.text === heading || label.text === passage.leadIn || label.text.endsWith(":")) &&
      label.text.length <= LONGEST_ANSWERED &&
      BARE_ANSWER.test(passage.text);
    if (isAnswer) label.text = `${label.text.replace(/:$/, "")}: ${passage.text}`;
    else passages.push(passage);
  };

  const walk = (blocks: readonly Block[], kind: Passage["kind"], parent: string): void => {
    let previous = parent;
    for (const block of blocks) {
      const label = previous === parent || previous.endsWith(":") ? previous : "";
      if (block.kind === "heading" || block.kind === "paragraph") {
        const text = wordsOf(block);
        if (headingLevel(block) !== undefined && kind === "prose")
          heading = text.slice(0, LONGEST_LABEL);
        addProse({ kind, text, heading, leadIn: label });
        previous = sentencesOf(text.slice(-LONGEST_LABEL)).at(-1) ?? "";
        continue;
      }
      if (block.kind === "code") {
        const isSource = PROGRAMMING_LANGUAGE.test(block.language) && STATEMENT.test(block.text);
        if (!isSource) passages.push({ kind: "code", text: block.text, heading, leadIn: previous });
      } else if (block.kind === "quote") {
        walk(block.blocks, "quote", previous);
      } else if (block.kind === "table") {
        for (const row of block.rows) {
          passages.push({ kind, text: rowText(row, block.header), heading, leadIn: label });
        }
      } else {
        for (const item of block.items) {
          const text = `${item.checked === false ? "[ ] " : ""}${wordsOf(item)}`;
          addProse({ kind, text, heading, leadIn: label });
          walk(item.blocks, kind, text.slice(-LONGEST_LABEL));
        }
      }
      previous = block.kind === "list" ? (passages.at(-1)?.text ?? "").slice(-LONGEST_LABEL) : "";
    }
  };

  walk(document, "prose", "");
  return passages;
}
