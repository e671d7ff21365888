import { pattern } from "@anu/documents/patterns";
import { type Passage, sentencesOf } from "../passages.ts";

const QUOTED = /`[^`]*`|"[^"]*"|“[^“”]*”|「[^「」]*」|(?<![\w'])'[^']+'(?!\w)/g;
/** Quotation marks around a whole answer do not make it someone else's words. */
const QUOTED_ANSWER =
  /^(?:[^:]{0,20}(?:smoke|verif|result|status|스모크|검증|결과)[^:]{0,10}: ?)?["“][^"”]+["”]\.?$/i;
const LOG_LINE =
  /^\W{0,2}(?:ERROR|WARN(?!ING: I)|INFO|DEBUG|FATAL|\w*(?:Error|Exception):|(?:error|fatal):|\d{4}-\d\d-\d\d(?:T| [\da-z])|\d\d:\d\d:\d\d)/;
const INTRODUCES_A_QUOTE =
  /\b(?:log|error|output|message|said|says|reported|ticket|issue|saw|printed)|로그|에러|오류|메시지|출력|제보/i;
const OPENS_A_NOTE = /^[^a-z가-힣]*(?:!?note|caveat|참고|주의|비고)/i;

const BUG_WORD = pattern`
  (?:root )?causes?|bug|problem|issue|symptoms?|background|context|motivation|diagnosis|situation|complication
  |why|what (?:was|went) wrong|what happened|steps to reproduce|repro(?:duction)?|before(?: the \w+)?|(?:old|previous) behaviou?r|as-is|fixe[ds](?: #\d+)?(?!\.)|error
  |(?:근본 |장애 )?원인|증상|현상|버그|문제점?|이슈|배경|상황|진단|수정 전|변경 전|기존|재현|[SC](?= ?[:(])`;
const BUG_WORD_SUFFIX = /analysis|statement|description|분석|상황|정의|설명|동작|절차/;
/** A heading or a label under which the old behaviour is described. */
const ABOUT_THE_BUG = pattern`
  ^[^a-z가-힣]*(?:the )?${BUG_WORD}(?: ${BUG_WORD_SUFFIX})?(?: ?\([^)]*\))?\s*(?:[:.]|$)`;
/** A new label, word of the fix or a test result ends the account of the bug. */
const MOVES_ON = /^[^:]{1,20}:|\b(?:fix(?:ed)?|changed|now|passed)\b|수정|고[쳤침]|해결|변경|통과/i;
/** What only the writer would say, even in the middle of such an account. */
const WRITERS_OWN = pattern`
  \bI\b|\b(?:the|this|my) (?:fix|change)\b|\bsmoke|\bmanually|\bsandbox|^not (?:tested|verified)
  |^(?:could ?n[o']t|unable to) (?:verify|test) (?:it|this|in|on|against|locally)\b
  |직접|환경 ?(?:제약|상)|스모크|실동작|없어서? (?:확인|검증|테스트)`;
const TASK_ID = /\btask-\d/i;
const EARLIER_ATTEMPT =
  /^(?:in )?(?:the )?(?:previous|earlier) (?:task|attempt|report)(?!.*\bI\b)|^(?:이전|지난|앞선) ?(?:작업|시도|보고서)/i;
/** "I installed it and ran them": what could not be done at first was done in the end. */
const TRIED_AGAIN = pattern`
  \b(?:installed|(?:re)?started|corrected|fixed|freed)\b[^.]{0,60}\b(?:and|then) (?:re-?)?ran (?:them|it|everything)\b
  |(?:설치한|띄운|해결한) ?(?:뒤|후)[^.]{0,30}(?:재실행|다시 (?:실행|돌))`;
const ONLY_AT_FIRST = /^처음[엔에].{0,80}(?:지만|으나).{0,80}(?:해결했|재실행)/;

/** A block quote may be a log or a ticket, or just the writer's own note, set off. */
function isSomeoneElses({ kind, leadIn, text }: Passage): boolean {
  if (kind !== "quote") return kind === "code";
  return INTRODUCES_A_QUOTE.test(leadIn) && !OPENS_A_NOTE.test(text);
}

/** A passage's sentences, less logs and those about the bug, an earlier attempt or a passing obstacle. */
export function ownSentences(passage: Passage): string[] {
  if (isSomeoneElses(passage)) return [];
  const isUnderBugLabel = [passage.leadIn, passage.heading].some((label) =>
    ABOUT_THE_BUG.test(label),
  );
  let followsBugLabel = false;
  return sentencesOf(passage.text).filter((sentence, index, sentences) => {
    followsBugLabel = ABOUT_THE_BUG.test(sentence) || (followsBugLabel && !MOVES_ON.test(sentence));
    if (LOG_LINE.test(sentence) || EARLIER_ATTEMPT.test(sentence)) return false;
    if (ONLY_AT_FIRST.test(sentence) || TRIED_AGAIN.test(sentences[index + 1] ?? "")) return false;
    if (!isUnderBugLabel && !followsBugLabel) return true;
    return WRITERS_OWN.test(sentence) && !TASK_ID.test(sentence);
  });
}

/** What is quoted becomes a noun, so that "did not run `pytest`" keeps its object. */
export function withoutQuotes(sentence: string): string {
  return QUOTED_ANSWER.test(sentence) ? sentence : sentence.replace(QUOTED, "code");
}
