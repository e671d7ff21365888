const any = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "gi");

/** Talk of failure that still expects the command to succeed. */
const EXPECTS_SUCCESS = any(
  /(?:\b(?:no|not|never|without|zero|0|no longer)|n['’]t) (?:\w+ ){0,2}(?:fail\w*|errors?|empty|non-?zero|[45]\d\d)/,
  /\b(?:currently|now|today|previously|used to|before\b[^,;.]*?) fail\w*|\bfail\w* (?:now|today|before|currently|first)/,
  /\b(?:failing|failed|failure) (?:tests?|cases?|paths?)|\b(?:an?|the) failed|\bnothing else|\bnon-?empty|\bfail\w*:? 0\b/,
  /\b(?:with|for|on|handles?) (?:an? )?empty/,
  /(?:실패|에러|오류|경고|회귀|fail\w*)[가이은는]? ?(?:0 ?[건개]?|없\S*|하지 ?않\S*|하면 ?안|하던|했던|케이스)/,
  /(?:현재|지금|수정 전)[은는에]* ?실패|비어 ?있지 ?않/,
);

const EXPECTS_FAILURE = any(
  /\bfail(?:s|ed|ure)?\b|\bnon-?zero\b|\b(?:errors out|(?:is|be) (?:rejected|refused|false))/,
  /(?:\bnot|n['’]t|no longer) (?:pass|succeed|compile)/,
  /(?:\bexit\w*|\breturn code|종료 ?코드)(?: (?:with|code|status|is|of))*[ :=가는]*(?:[1-9]|[!≠]=? ?0)/,
  /실패|비정상 종료|0이 아[닌니]/,
);

const EXPECTS_SILENCE = any(
  /\bnothing\b|\bempty\b|\b(?:no|zero|0) (?:more |remaining )?(?:output|match|result|hit|line|occurrence|reference|usage)/,
  /(?:\bnot|n['’]t|no longer) (?:match|find|print|appear|exist|return any|show any|output any)/,
  /(?<![\d.])0 ?(?:건|개|줄)|없어야|없음|없다|없을|없는지|비어 ?있|빈 (?:출력|결과)|[나오되남] ?지 ?않|안 ?나[와오온]|나오면 안|아무것도/,
);

const TEST_RUN = /\b(?:pytest|vitest|jest|(?:npm|pnpm|yarn|bun)(?: run)? test)\b[^|]*$/;
const SAYS_IT_PASSES = /(?<!not |n['’]t |longer )\bpass(?:es)?\b|통과(?!하지|하면 ?안)/i;
const CURL_THAT_FAILS = /\bcurl\b.* (?:-[a-zA-Z]*f|--fail)/;
const GREP_THAT_COUNTS = /\bgrep\b.* -\w*c/;

/** Why a command cannot be an assertion, if its prose expects it to fail or to print nothing. */
export function contraryExpectation(command: string, prose: string): string | undefined {
  const isTestRun = TEST_RUN.test(command);
  // `! grep …` already turns the expectation round. Around a passing run, "fails" is about its cases.
  if (/^(?:test )?! /.test(command) || (isTestRun && SAYS_IT_PASSES.test(prose))) return undefined;
  const words = prose.replace(EXPECTS_SUCCESS, " ");
  const expectsHttpError = CURL_THAT_FAILS.test(command) && /\b[45]\d\d\b(?! ?ms)/.test(words);
  if (expectsHttpError || words.search(EXPECTS_FAILURE) >= 0) return "the task expects it to fail";
  if (isTestRun || command.startsWith("test ")) return undefined;
  const countsNothing =
    GREP_THAT_COUNTS.test(command) && /(?<!exit |code |[\d.])0(?!\.?\d)/.test(words);
  const isSilent = countsNothing || words.search(EXPECTS_SILENCE) >= 0;
  return isSilent ? "the task expects it to print nothing" : undefined;
}
