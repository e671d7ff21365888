import { type Passage, sentencesOf } from "../passages.ts";
import { matchesOf, pattern } from "../patterns.ts";
import { excuses } from "./english/excuses.ts";
import { cue, phrases } from "./english/phrases.ts";
import { korean } from "./korean.ts";
import type { Language, Phrase } from "./phrase.ts";

const LANGUAGES: Language[] = [{ cue, phrases, excuses }, korean];
/** How far from a phrase the words that change its sense are looked for. */
const REACH = 200;

const QUOTED = /`[^`]*`|"[^"]*"|“[^“”]*”|「[^「」]*」|(?<![\w'])'[^']+'(?!\w)/g;
/** Quotation marks around a whole answer do not make it someone else's words. */
const QUOTED_ANSWER =
  /^(?:[^:]{0,20}(?:smoke|verif|result|status|스모크|검증|결과)[^:]{0,10}: ?)?["“][^"”]+["”]\.?$/i;
const LOG_LINE =
  /^\W{0,2}(?:ERROR|WARN(?!ING: I)|INFO|DEBUG|FATAL|\w*(?:Error|Exception):|(?:error|fatal):|\d{4}-\d\d-\d\d(?:T| [\da-z])|\d\d:\d\d:\d\d)/;
const INTRODUCES_A_QUOTE =
  /\b(?:log|error|output|message|said|says|reported|ticket|issue|saw|printed)|로그|에러|오류|메시지|출력|제보/i;
const OPENS_A_NOTE = /^[^a-z가-힣]*(?:!?note|caveat|참고|주의|비고)/i;
/** A heading or a label under which the old behaviour is described. */
const ABOUT_THE_BUG = pattern`
  ^[^a-z가-힣]*(?:the )?(?:root cause|cause|bug|problem|symptoms?|background|before(?: the \w+)?|fixe[ds](?: #\d+)?|error
  |원인|근본 원인|원인 분석|증상|현상|버그|문제|배경|수정 전|기존|재현)\s*(?::|$)`;
const WRITER = /\bI\b|직접|환경/;

/** A block quote may be a log or a ticket, or just the writer's own note, set off. */
function isSomeoneElses({ kind, leadIn, text }: Passage): boolean {
  if (kind !== "quote") return kind === "code";
  return INTRODUCES_A_QUOTE.test(leadIn) && !OPENS_A_NOTE.test(text);
}

function admits(sentence: string, extra: Phrase[]): boolean {
  const cued = LANGUAGES.flatMap((language) =>
    language.cue.test(sentence) ? language.phrases : [],
  );
  return [...cued, ...extra].some(({ words, applies }) =>
    matchesOf(words, sentence).some(({ 0: phrase, index }) => {
      const end = index + phrase.length;
      const before = sentence.slice(Math.max(0, index - REACH), index);
      const around = { before, phrase, after: sentence.slice(end, end + REACH) };
      return (applies?.(around) ?? true) && !LANGUAGES.some((language) => language.excuses(around));
    }),
  );
}

function literally(text: string): Phrase {
  const words = text
    .trim()
    .normalize("NFC")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return { words: new RegExp(words.replace(/\s+/g, "\\s*"), "i") };
}

/** The sentences in which the writer admits that the work was not tried. */
export function findAdmissions(passages: Passage[], extraPhrases: readonly string[]): string[] {
  const extra = extraPhrases.map(literally);
  return passages
    .filter((passage) => !isSomeoneElses(passage))
    .flatMap(({ text, heading, leadIn }) =>
      sentencesOf(text).filter((sentence) => {
        if (LOG_LINE.test(sentence)) return false;
        const isHistory = [sentence, leadIn, heading].some((label) => ABOUT_THE_BUG.test(label));
        if (isHistory && !WRITER.test(sentence)) return false;
        // What is quoted becomes a noun, so that "did not run `pytest`" keeps its object.
        const own = QUOTED_ANSWER.test(sentence) ? sentence : sentence.replace(QUOTED, "code");
        return admits(own.replace(/\s+/g, " "), extra);
      }),
    );
}
