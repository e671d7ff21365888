import type { MentionedCommand } from "@anu/documents";
import { anyOf } from "@anu/documents/patterns";
import { DEFAULT_BRANCHES } from "@anu/git-changes";

/** Talk of failure or absence that is no expectation of either. It is taken out first. */
const BESIDE_THE_POINT = anyOf(
  // Denied: "no errors", "must not fail".
  /(?:\b(?:no|not|never|without|zero|0)|n['’]t) (?:\w+ ){0,2}(?:fail\w*|errors?)/,
  /(?:\b(?:no|not|never)|n['’]t) (?:\w+ ){0,2}(?:empty|non-?zero|[45]\d\d)/,
  /(?:실패|에러|오류|경고|회귀|문제|이상|누락|fail\w*)[가이은는]? ?(?:0 ?[건개]?|없\S*|하지 ?않\S*|하면 ?안)/,
  /비어 ?있지 ?않|\bnothing else|\bnon-?empty|\b(?:fail\w*|errors?):? 0\b/,
  /(?:\bexit\w*|\bcode|\bstatus|\brc|코드[가는]?|>)[ :=]*(?:with )?(?:0|zero)/,
  // As things are before the work: "currently fails".
  /\b(?:currently|now|today|previously|used to|before\b[^,;.]*?) fail\w*/,
  /\bfail\w* (?:now|today|before|currently|first)/,
  new RegExp(`\\bfail\\w* on (?:${DEFAULT_BRANCHES.join("|")})`),
  /(?:현재|지금|수정 전)[은는에]* ?실패|실패(?:하던|했던)/,
  /\b(?:was|instead of) [45]\d\d|[45]\d\d ?(?:대신|→)/,
  // What the code or the test is about: "when the payment fails", "the empty cart".
  /\b(?:when|where|if) (?:[\w-]+ ){1,4}(?:fails?|is (?:rejected|refused))/,
  /(?<!\d )\b(?:failing|failed|failure) (?:tests?|cases?|paths?|handl\w+)/,
  /\b(?:an?|the) failed|\bon.failure|\bfix (?:\w+ ){0,2}(?:fail\w*|errors?)/,
  /\b(?:with|for|on|handles?) (?:an? )?empty|\bthe empty/,
  /실패 ?(?:시|하면|할 ?때|한 |하는 ?경우|케이스|처리|경로|메시지|로직)/,
);

const FORBIDS_RUNNING =
  /(?:\bnot|n['’]t|\bnever) (?:be )?run\b(?! \w)|실행 ?(?:금지|하지 ?[말마])/i;

/** The step of test-driven work in which the new test is seen to fail. */
const RED_STEP = anyOf(
  /\b(?:verify|confirm|see|watch|ensure|check|make sure)\b[\w' ]{0,40}\bfail/,
  /\bexpect\w*\W+(?:\w+ ){0,3}(?:fail|\w*error\b)|\b[1-9]\d* (?:\w+ )?fail/,
  /\bred\b(?!.*\b(?:green|pass))|\breproduce\b|실패(?:를|하는지|하는 것을|함을)? ?확인/,
);

/** A run that may fail in places exits non-zero, though the task is done. */
const MAY_FAIL = anyOf(
  /\bno new (?:\w+ )?(?:errors?|failures?)|\b(?:may|will) (?:still )?fail/,
  /\b(?:pre-?existing|known|unrelated) (?:\S+ ){0,3}(?:errors?|fail)/,
  /기존 ?(?:실패|오류|에러)/,
  /\b(?:errors?|failures?) (?:are|is) (?:expected|ok|fine|acceptable)/,
  /\berrors only\b/,
);

const FAILURE = anyOf(
  /\bfail(?:s|ed|ure)?\b|\bnon-?zero\b|\berrors out/,
  /\b(?:is|be) (?:rejected|refused|false|red)\b/,
  /(?:\bnot|n['’]t|no longer) (?:pass|succeed|compile)|connection refused/,
  /\b(?:report|raise|give|throw)s? (?:an?|the) (?:\w+ )?error|(?:→|[-=]>) ?false/,
  /(?:\bexit\w*|\breturn code)(?: with| code| status| is| of)*[ :=]*(?:[1-9]|!= ?0)/,
  /종료 ?코드[ :=가는]*(?:[1-9]|[!≠]=? ?0)/,
  /실패|비정상 종료|0이 아[닌니]|(?:에러|오류)[가는]? ?(?:발생해야|나야)|깨져야/,
);

const NO_OUTPUT = anyOf(
  /\b(?:prints?|outputs?|returns?) nothing|\b(?:no|empty) output|\boutput is empty/,
  /출력[이은]? ?(?:없|되지 ?않)|빈 출력|무출력/,
);

/** A search that finds nothing exits 1, so beside one any word of absence counts. */
const ABSENCE = anyOf(
  /\b(?:no|none|nothing|zero|empty|blank|clean|silent|gone|absent)\b/,
  /\b(?:removed|deleted|eliminated)\b/,
  /(?:\bnot|n['’]t) (?:be )?(?:match|f[io]u?nd|print|appear|exist|return)/,
  /(?:\bnot|n['’]t) (?:be )?(?:show|output|produce|contain|present|remain)/,
  /(?<![\w.:-])0(?!\.?\d)|없|않|안 ?[나남보됨된돼]|비어|빈 (?:값|결과)|미(?:검출|존재|발견)|(?:결과|출력) ?X/,
  /(?:제거|삭제) ?(?:[되됨됐된]|완료|확인|여부)/,
);

const SEARCH = /\b(?:grep|rg)\b|^(?:test|\[) -[defs] /;
/** `! grep …` and `test -z "$(grep …)"` already turn the expectation round. */
const NEGATED = /^(?:(?:test |\[ )?! |(?:test|\[) (?:-z |.* (?:-eq|==?) "?0\b))/;
/** These say nothing when all is well, and exit non-zero when it is not. */
const QUIET_GIT = /^git diff .*--(?:check|exit-code|quiet)/;
const CURL_THAT_FAILS = /\bcurl\b.* (?:-[a-zA-Z]*f|--fail)/;
const HTTP_ERROR = /\b[45]\d\d\b(?! ?(?:ms|items|rows|[건개]))/;
const HTTP_SUCCESS = /\b2(?:0\d|xx)\b(?! ?(?:ms|items|rows|[건개]))|정상 ?응답/i;
const SAYS_IT_PASSES = /(?<!not |n['’]t |longer )\b(?:pass(?:es)?|green)\b|통과(?!하지|하면 ?안)/i;

function toThePoint(prose: string): string {
  return prose.replace(new RegExp(BESIDE_THE_POINT, "gi"), " ");
}

/** Whether a task says that a request succeeds, as in "returns 200". */
export function expectsHttpSuccess({ prose, label }: MentionedCommand): boolean {
  const own = toThePoint(prose);
  const words = HTTP_SUCCESS.test(own) ? own : `${toThePoint(label)}\n${own}`;
  // In "returns 200, and 404 for an unknown id", the first status is this command's.
  const [success, error] = [words.search(HTTP_SUCCESS), words.search(HTTP_ERROR)];
  return success >= 0 && (error < 0 || success < error);
}

/**
 * Why a command cannot be an assertion, if the task expects something other than success of it.
 * `isCheck` is set for tests, builds, type checks and linters.
 */
export function contraryExpectation(
  mention: MentionedCommand,
  isCheck: boolean,
): string | undefined {
  const { command, label, prose } = mention;
  const all = `${label}\n${prose}`;
  if (FORBIDS_RUNNING.test(all)) return "the task says not to run it";
  if (NEGATED.test(command)) return undefined;
  if (MAY_FAIL.test(prose)) return "the task allows it some failures";
  const words = toThePoint(all);
  if (isCheck && RED_STEP.test(words)) return "the task expects it to fail";
  const isPlainCheck = (isCheck && !SEARCH.test(command)) || QUIET_GIT.test(command);
  // Around a passing run, "fails" is about its cases.
  if (isPlainCheck && SAYS_IT_PASSES.test(all)) return undefined;
  const isHttpError = CURL_THAT_FAILS.test(command) && HTTP_ERROR.test(words);
  if (FAILURE.test(words) || (isHttpError && !expectsHttpSuccess(mention))) {
    return "the task expects it to fail";
  }
  if (isPlainCheck) return undefined;
  if (NO_OUTPUT.test(words)) return "the task expects it to print nothing";
  if (!SEARCH.test(command) || !ABSENCE.test(words)) return undefined;
  return "the task expects it to print nothing; put ! before it to assert that";
}
