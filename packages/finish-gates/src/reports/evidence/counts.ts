import { matchesOf, pattern } from "@anu/documents/patterns";

/** What a stretch of text says of a test run. A count that it does not give is absent. */
export interface Counts {
  passed?: number;
  failed?: number;
  /** Where the first count starts. */
  index: number;
  /** Whether the text holds nothing but counts and a time, as a line of a longer summary does. */
  bare: boolean;
}

/** A number that counts something: no part of a name, a version, or "step 2". */
const NUMBER = pattern`
  (?<![\w.#/:-]|(?:step|phase|case|scenario|gate|http|node|python|시나리오|단계|케이스) )(?:\d{1,3}(?:,\d{3})+|\d{1,7})`;
const UNIT = pattern`
  (?: (?:[\w-]+ ){0,2}?(?:tests?|specs?|cases?|examples?)| ?[개건](?:의? ?테스트)?[가이]?| 테스트)?
  (?:,? (?:and|they|all|are|were|have|now|still|모두|전부|전체)){0,3} ?`;
const PASSED =
  /pass(?:ed|ing|es)?\b|green\b|통과(?!\s*(?:못|하지|실패))|(?<=[개건] ?|모두 |전부 )성공/;
/** Not "3 failed logins", or 3건 실패 시. */
const FAILED = pattern`
  (?:fail(?:ed|ing|ures?|s)?|errored)\b(?! (?!(?:in|across|and|tests?|out|of|with|on|because|before|after|due|as|but|at|when)\b)[a-z])
  |실패(?! ?(?:시|하면|하던|한 ))`;
/** A few words that do not turn a result into a hope. */
const NO_MODAL = /(?:[,;:]? (?!should|will|would|must|not|to\b)[a-z]+){0,5}[,;:]?/;
const VALUE = /\d{1,7}(?![\d/]|\.\d|m?s\b)/;
const ENDS_THE_COUNT = /(?= ?(?:$|[^\w ]|[개건]|in\b|pass|fail|skip|total))/;

/** A word that each kind of count needs. Looking for it first spares most statements the forms. */
const CUES = {
  passed: /pass|green|통과|성공|\d ?\/ ?\d/i,
  failed: /fail|errored|cancelled|실패/i,
  errors: /error|에러|오류/i,
  skipped: /skip|pending|excluded/i,
  total: /,|tests/i,
};

type Kind = keyof typeof CUES;

/** Each form that a count takes, most specific first. The group `n` is the count, and `of` the total in "13 of 15". */
export const FORMS: { example: string; kind: Kind; words: RegExp }[] = [
  {
    example: "13 of 15 tests passed",
    kind: "passed",
    words: pattern`(?<n>${NUMBER})(?: ?/ ?| (?:out )?of )(?<of>\d{1,7})${UNIT}${PASSED}`,
  },
  {
    example: "Tests: 13/15",
    kind: "passed",
    words: pattern`(?<=(?:tests?|테스트)[ :→—-]{1,4}(?:✅ )?)(?<n>${NUMBER}) ?/ ?(?<of>\d{1,7})(?=(?: ✅|\.)?$)`,
  },
  {
    example: "15개 중 13개 통과",
    kind: "passed",
    words: pattern`(?<of>${NUMBER}) ?[개건]? 중 (?<n>\d{1,7})${UNIT}${PASSED}`,
  },
  {
    example: "passed 13/15",
    kind: "passed",
    words: pattern`(?<!\d ?)${PASSED}:? \(?(?<n>\d{1,7}) ?/ ?(?<of>\d{1,7})`,
  },
  {
    example: "passed: 13",
    kind: "passed",
    words: pattern`(?:\bpass(?:ed|ing)?|통과|성공) ?[:=] ?(?<n>${VALUE})${ENDS_THE_COUNT}`,
  },
  {
    example: "failed: 2",
    kind: "failed",
    words: pattern`(?:\bfail(?:ed|ing|ures?)?|실패) ?[:=] ?(?<n>${VALUE})${ENDS_THE_COUNT}`,
  },
  {
    example: "13 tests passed",
    kind: "passed",
    words: pattern`(?<n>${NUMBER})${UNIT}${PASSED}`,
  },
  {
    example: "13 tests and all of them pass",
    kind: "passed",
    words: pattern`(?<n>${NUMBER}) (?:tests|total)\)?${NO_MODAL} (?:all(?: of them)?|everything) ${PASSED}`,
  },
  {
    example: "테스트 13개를 돌려 모두 통과",
    kind: "passed",
    words: pattern`테스트는? ?\(?(?:총 )?(?<n>${NUMBER})[개건]\)?[가-힣 ,]{1,20}(?:모두|전부) 통과(?=했|하였|함|하는 것을 확인|\.|$)`,
  },
  {
    example: "2 tests failed",
    kind: "failed",
    words: pattern`(?<!(?:fix(?:ed|es)?|the) )(?<n>${NUMBER})${UNIT}${FAILED}`,
  },
  {
    example: "pass 13",
    kind: "passed",
    words: pattern`(?:\bpass(?:ed)?|통과) \(?(?<n>${VALUE})(?:${ENDS_THE_COUNT}| tests)`,
  },
  {
    example: "fail 2",
    kind: "failed",
    words: pattern`(?:\bfail(?:ed)?|\bcancelled|실패) (?<n>${VALUE})${ENDS_THE_COUNT}`,
  },
  {
    example: "2 errors",
    kind: "errors",
    words: pattern`(?<n>${NUMBER}) errors?\b(?! (?!in\b)[a-z])`,
  },
  {
    example: "errors: 2",
    kind: "errors",
    words: pattern`(?:\berrors?[:=] ?|(?:에러|오류):? )(?<n>${VALUE})${ENDS_THE_COUNT}`,
  },
  {
    example: "1 skipped",
    kind: "skipped",
    words: pattern`(?<n>${NUMBER}) (?:skipped|skips|pending|excluded)\b`,
  },
  {
    example: "skipped: 1",
    kind: "skipped",
    words: pattern`\bskipped[:=] ?(?<n>${VALUE})`,
  },
  {
    example: "15 examples,",
    kind: "total",
    words: pattern`(?<n>${NUMBER}) (?:tests?|examples?|runs?|specs?)(?: completed| run)?,`,
  },
  {
    // A count that has been read is blanked out with underscores.
    example: "_ across 15 tests",
    kind: "total",
    words: pattern`(?<=_ )(?:across|in|out of) (?<n>${NUMBER}) tests\b`,
  },
  {
    example: "Tests run: 15,",
    kind: "total",
    words: pattern`\btests(?: run)?: (?<n>${VALUE}),`,
  },
];

/** Reads the counts in one statement, such as "3 failed, 12 passed" or "15개 중 13개 통과". */
export function readCounts(statement: string): Counts | undefined {
  if (!/\d/.test(statement)) return undefined;
  const sums: Partial<Record<Kind, number>> = {};
  let rest = statement;
  let index = statement.length;
  let short = 0;
  for (const { kind, words } of FORMS.filter(({ kind }) => CUES[kind].test(statement))) {
    for (const { 0: text, index: start, groups } of matchesOf(words, rest)) {
      const count = Number(groups?.n?.replaceAll(",", ""));
      sums[kind] = (sums[kind] ?? 0) + count;
      if (groups?.of) short += Math.abs(Number(groups.of) - count);
      index = Math.min(index, start);
      rest = rest.slice(0, start) + "_".repeat(text.length) + rest.slice(start + text.length);
    }
  }
  const { errors = 0, skipped = 0, total } = sums;
  // Errors alone may be a compiler's; pytest's come with the time that the run took.
  const isErrorRun = errors > 0 && /_ in [\d.]+s/.test(rest);
  if (sums.passed === undefined && sums.failed === undefined && !isErrorRun) return undefined;
  const broken = Math.max((sums.failed ?? 0) + errors, short - skipped);
  return {
    passed:
      sums.passed ?? (total === undefined ? undefined : Math.max(0, total - broken - skipped)),
    failed: broken > 0 ? broken : sums.failed,
    index,
    bare: !/[a-z가-힣]{3}|(?:수정|변경|적용) ?[전후]/i.test(rest.replace("ℹ", "")),
  };
}
