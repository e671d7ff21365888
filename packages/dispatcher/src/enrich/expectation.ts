import { DEFAULT_BRANCHES } from "@anu/git-changes";

const any = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "gi");

/** Talk of failure or absence that is no expectation of either. It is taken out first. */
const BESIDE_THE_POINT = any(
  // Denied: "no errors", "must not fail".
  /(?:\b(?:no|not|never|without|zero|0|no longer)|n['’]t) (?:\w+ ){0,2}(?:fail\w*|errors?|empty|non-?zero|[45]\d\d)/,
  /(?:실패|에러|오류|경고|회귀|문제|이상|누락|fail\w*)[가이은는]? ?(?:0 ?[건개]?|없\S*|하지 ?않\S*|하면 ?안)|비어 ?있지 ?않/,
  /\bnothing else|\bnon-?empty|\bfail\w*:? 0\b/,
  /(?:\bexit\w*|\bcode|\bstatus|\brc|코드[가는]?|>)[ :=]*(?:with )?(?:0|zero)/,
  // As things are before the work: "currently fails".
  /\b(?:currently|now|today|previously|used to|before\b[^,;.]*?) fail\w*/,
  /\bfail\w* (?:now|today|before|currently|first)/,
  new RegExp(`\\bfail\\w* on (?:${DEFAULT_BRANCHES.join("|")})`),
  /(?:현재|지금|수정 전)[은는에]* ?실패|실패(?:하던|했던)/,
  /\b(?:was|instead of) [45]\d\d|[45]\d\d ?(?:대신|→)/,
  // What the code or the test is about: "when the payment fails", "the empty cart".
  /\b(?:when|where|if) (?:[\w-]+ ){1,4}(?:fails|is (?:rejected|refused))/,
  /\b(?:failing|failed|failure) (?:tests?|cases?|paths?|handl\w+)|\b(?:an?|the) failed|\bon.failure/,
  /\b(?:with|for|on|handles?) (?:an? )?empty|\bthe empty/,
  /실패 ?(?:시|하면|할 ?때|한 |하는 ?경우|케이스|처리|경로|메시지|로직)/,
);

const FORBIDS_RUNNING =
  /(?:\bnot|n['’]t|\bnever) (?:be )?run\b(?! \w)|실행 ?(?:금지|하지 ?[말마])/i;

const FAILURE = any(
  /\bfail(?:s|ed|ure)?\b|\bnon-?zero\b|\berrors out|\b(?:is|be) (?:rejected|refused|false|red)\b/,
  /(?:\bnot|n['’]t|no longer) (?:pass|succeed|compile)|connection refused|(?:→|[-=]>) ?false/,
  /\b(?:report|raise|give|throw)s? (?:an?|the) (?:\w+ )?error/,
  /(?:\bexit\w*|\breturn code|종료 ?코드)(?: (?:with|code|status|is|of))*[ :=가는]*(?:[1-9]|[!≠]=? ?0)/,
  /실패|비정상 종료|0이 아[닌니]|(?:에러|오류)[가는]? ?(?:발생해야|나야)|깨져야/,
);

const NO_OUTPUT = any(
  /\b(?:prints?|outputs?|returns?) nothing|\bno output|\bempty output|\boutput is empty/,
  /출력[이은]? ?(?:없|되지 ?않)|빈 출력|무출력/,
);

/** A search that finds nothing exits 1, so beside one any word of absence counts. */
const ABSENCE = any(
  /\b(?:no|none|nothing|zero|empty|blank|clean|silent|gone|absent|removed|deleted|eliminated)\b/,
  /(?:\bnot|n['’]t) (?:be )?(?:match|f[io]u?nd|print|appear|exist|return|show|output|produce|contain|present|remain)/,
  /(?<![\w.:-])0(?!\.?\d)|없|않|안 ?[나남보됨된돼]|비어|빈 (?:값|결과)|미(?:검출|존재|발견)|(?:결과|출력) ?X/,
  /(?:제거|삭제) ?(?:[되됨됐된]|완료|확인|여부)/,
);

const TEST_RUN = /\b(?:pytest|vitest|jest|(?:npm|pnpm|yarn|bun)(?: run)? test)\b[^|]*$/;
const SEARCH = /\b(?:grep|rg)\b|^(?:test|\[) -[defs] /;
/** `! grep …` and `test -z "$(grep …)"` already turn the expectation round. */
const NEGATED = /^(?:(?:test |\[ )?! |(?:test|\[) (?:-z |.* (?:-eq|==?) "?0\b))/;
const CURL_THAT_FAILS = /\bcurl\b.* (?:-[a-zA-Z]*f|--fail)/;
const HTTP_ERROR = /\b[45]\d\d\b(?! ?(?:ms|items|rows|[건개]))/;
const SAYS_IT_PASSES = /(?<!not |n['’]t |longer )\b(?:pass(?:es)?|green)\b|통과(?!하지|하면 ?안)/i;

/** Why a command cannot be an assertion, if its prose expects something other than success. */
export function contraryExpectation(command: string, prose: string): string | undefined {
  if (FORBIDS_RUNNING.test(prose)) return "the task says not to run it";
  const isTestRun = TEST_RUN.test(command);
  // Around a passing run, "fails" is about its cases.
  if (NEGATED.test(command) || (isTestRun && SAYS_IT_PASSES.test(prose))) return undefined;
  const words = prose.replace(BESIDE_THE_POINT, " ");
  const says = (pattern: RegExp): boolean => words.search(pattern) >= 0;
  if (says(FAILURE) || (CURL_THAT_FAILS.test(command) && says(HTTP_ERROR))) {
    return "the task expects it to fail";
  }
  if (isTestRun) return undefined;
  if (says(NO_OUTPUT)) return "the task expects it to print nothing";
  return SEARCH.test(command) && says(ABSENCE)
    ? "the task expects it to print nothing; put ! before it to assert that"
    : undefined;
}
