import { type Entry, sentencesOf } from "../../markdown/outline.ts";
import { headingMatches } from "../../markdown/sections.ts";
import { anyOf } from "../../patterns.ts";
import { TASK_HEADINGS } from "../headings.ts";
import { commandsInFence, mayHoldCommands } from "./fences.ts";
import type { Mention } from "./mention.ts";
import { bareCommands, commandsInBackticks } from "./prose.ts";

/** A command in a task, with the words that say what to expect of it. */
export interface MentionedCommand extends Mention {
  /** The heading, step or label that it stands under. */
  label: string;
  /**
   * `section`: under Verification or the like. `step`: in a step or under a label that verifies.
   * `request`: elsewhere, where the words ask that it be run or pass. `aside`: only mentioned.
   */
  place: "section" | "step" | "request" | "aside";
}

/** Opens a line that says what the command above it should give. */
const OUTCOME = /^(?:→|[-=]>|expect|should|result|기대|예상|결과)/i;
const STEP = /^\W*(?:step \d|T\d{3}|\d+ ?단계)/i;
const VERIFIES = anyOf(
  /^\W*(?:step \w+\W+|T?[\d.]+ )?(?:final |\[\w+\] )*(?:verif|confirm|check\b)/,
  /^[\W\d]*(?:run(?:ning)? (?:the )?)?test(?:s|ing)\W*$/,
  /(?:검증|확인)(?: ?\S{2})?\W*$|^\W*(?:independent test|checkpoint)/,
);
const ASKS_IN_A_LABEL = anyOf(
  /\b(?:(?:re-?)?run|verify|type-?check|lint)\b/,
  /\b(?:build|compile|pass(?:es)?|green|gates?)\b/,
  /^\W*(?:step \d+\W+)?(?:test(?:s|ing)?|checks|validation)\b|검증|확인|통과|테스트/,
);
/** `§` stands for the command. */
const ASKS = anyOf(
  /(?:^|[.;:,\]\d] ?)(?:re-?)?run\b[^.§]{0,40}§/,
  /\b(?:and|then|please|must|should|also) (?:re-?)?run\b[^.§]{0,40}§/,
  /\b(?:verify|verification|validate|ensure)\b.*§/,
  /\b(?:confirm|make sure|gates?|done when)\b.*§/,
  /§[^.]{0,60}(?:\b(?:pass(?:es)?|succeeds?|green|clean|exits? 0)\b|통과|성공|실행)/,
  /§.{0,20}\breturns? (?:HTTP )?2\d\d|\n(?:→|expect|기대|예상)|검증.*§/,
);
/** What stands under these tells how things are, or how to use them, and asks for nothing. */
const ASKS_NOTHING = anyOf(
  /\b(?:examples?|usage|repro\w*|troubleshooting)\W*$/,
  /\b(?:rollback|prerequisites?|optional)\W*$/,
  /^\W*(?:background|context|current \w+)\W*$/,
  /^\W*(?:out of scope|non-goals?|for example|e\.g\.)\W*$/,
  /(?:배경|현황|예시|재현 ?\S{0,2}|사용법|범위 ?외|제외 ?\S{0,2})\W*$/,
);
const IS_AN_EXAMPLE = /(?:\be\.g\.|for example|such as|예:|예를 들)[^.§]{0,20}§/i;

type Standing = "section" | "step" | "nothing" | undefined;

function readLabel(label: string): Standing {
  if (ASKS_NOTHING.test(label) && label.length < 40) return "nothing";
  if (headingMatches(label, TASK_HEADINGS.verification)) return "section";
  return VERIFIES.test(label) ? "step" : undefined;
}

function ownMentions(entry: Entry): Mention[] {
  if (entry.kind === "code")
    return mayHoldCommands(entry.language) ? commandsInFence(entry.text) : [];
  if (entry.kind === "heading") return commandsInBackticks(entry.spans);
  return [...commandsInBackticks(entry.spans), ...bareCommands(entry.text)];
}

/** The "Expected: no output" after an entry, or the notes below a list item. */
function outcomeAfter(entries: readonly Entry[], index: number): string {
  const depth = entries[index]?.labels.length ?? 0;
  const notes: string[] = [];
  for (const next of entries.slice(index + 1, index + 6)) {
    const isNote =
      entries[index]?.kind === "item" && next.kind === "item" && next.labels.length > depth;
    // "Expected output:" introduces a fence, which says the rest.
    const isOutput = next.kind === "code" && notes.at(-1)?.endsWith(":");
    const isOutcome = notes.length === 0 && next.kind !== "heading" && OUTCOME.test(next.text);
    const hasCommand =
      isNote && commandsInBackticks(next.spans).some(({ command }) => command.includes(" "));
    if (hasCommand || !(isNote || isOutput || isOutcome)) break;
    notes.push(next.text.slice(0, 300));
  }
  return notes.map((note) => `\n${note}`).join("");
}

/** The output under "Expected:" is no command, whatever its lines look like. */
function isOutput({ kind, labels }: Entry): boolean {
  return (
    kind === "code" && /^(?:expected|output|기대|예상)[^.`]{0,20}:$/i.test(labels.at(-1) ?? "")
  );
}

function placeOf(
  mention: Mention,
  label: string,
  entry: Entry,
  standings: Standing[],
): MentionedCommand["place"] {
  if (standings.includes("nothing") || IS_AN_EXAMPLE.test(mention.prose)) return "aside";
  if (standings.includes("section")) return "section";
  if (standings.includes("step")) return "step";
  const isListed = entry.kind === "code" || /^\W*§/.test(mention.prose);
  return ASKS.test(mention.prose) || (isListed && ASKS_IN_A_LABEL.test(label))
    ? "request"
    : "aside";
}

/** Every command that a task mentions, in order. */
export function mentionedCommands(entries: readonly Entry[]): MentionedCommand[] {
  const known = new Map<string, Standing>();
  function standingOf(label: string): Standing {
    if (!known.has(label)) known.set(label, readLabel(label));
    return known.get(label);
  }

  let step: string[] = [];
  return entries.flatMap((entry, index) => {
    const { kind, text, headings, labels } = entry;
    // A step is a list item, but what belongs to it is seldom indented.
    if (kind === "heading") step = [];
    else if (kind === "item" && STEP.test(text)) step = [text.slice(0, 200).split("\n", 1).join()];
    const mentions = isOutput(entry) ? [] : ownMentions(entry);
    if (mentions.length === 0) return [];

    const label = (
      step.length + labels.length > 0 ? [...step, ...labels] : headings.slice(-1)
    ).join("\n");
    const [ownLabel = ""] = /^[^:`\n]{2,30}:/.exec(sentencesOf(text.slice(0, 40))[0] ?? "") ?? [];
    // The title is about the whole task, whatever words it has.
    const above = headings.filter(
      (heading) => heading !== entries[0]?.text || heading.split(" ").length < 4,
    );
    const standings = [...above, ...step, ...labels, ...(kind === "code" ? [] : [ownLabel])].map(
      standingOf,
    );
    const outcome = outcomeAfter(entries, index);
    return mentions.flatMap((own) => {
      const mention = { ...own, prose: own.prose + outcome };
      const place = placeOf(mention, label, entry, standings);
      const isJustWords = place === "aside" && (own.isBare || !own.command.includes(" "));
      return isJustWords ? [] : { ...mention, label, place };
    });
  });
}
