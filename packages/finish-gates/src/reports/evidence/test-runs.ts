import { pattern } from "@anu/documents/patterns";
import type { Passage } from "../passages.ts";
import { type Counts, readCounts } from "./counts.ts";
import { isBesideThePoint, isHopedFor, linesOf, ON_DEFAULT_BRANCH } from "./lines.ts";
import { RUNNER, readVerdict, restateSummaries } from "./runner-output.ts";
import { isSameSuite, PART, type Suite, suiteOf } from "./suites.ts";
import { countMarkedTests } from "./test-tables.ts";

/** A test run that a report shows. */
export interface TestRun {
  suite: Suite;
  passed: number;
  failed: number;
  /** The writer says that its failures were there before, or have nothing to do with the task. */
  unrelated: boolean;
}

/** Counts, with the text that may say what they are of, nearest first. */
interface Mention extends Counts {
  labels: string[];
}

/** Where one line moves on to another run: "1 failed → 12 passed", "pytest …, vitest …". */
const NEXT_RUN = pattern`
  →|->|=>|(?<=\d (?:passed|failed)\))[,;] (?!\d)|(?<=[.!?]) |(?<!\d(?: tests?)? )(?=\b(?:now|then|after)\b\D*\d|(?:수정|변경|적용) ?후)|(?=\((?:was|previously|before|up from|기존|이전))
  |(?:[,;/]| and) (?=(?:the )?(?:${RUNNER}|${PART}|${ON_DEFAULT_BRANCH} \w))`;
const COMMAND = pattern`^[$>❯%] |^(?:\S+ ){0,3}${RUNNER}(?!:)|^#+ (?!(?:tests|suites|pass|fail)\b)`;
const ABOUT_TESTS = pattern`${RUNNER}|test|spec|suite|테스트`;
const UNRELATED = pattern`pre-?existing|unrelated|already fail|(?:also|same) .{0,20}${ON_DEFAULT_BRANCH}|out of scope|기존|무관|범위\s*외`;

const CUT_SHORT =
  /passed before (?:it|the \w+) (?:was |got )?(?:killed|timed out|crashed|hung|interrupted)/i;

/** Each Go package is a suite, and past this many a passing one adds nothing but time. */
const MOST_PASSING_SUITES = 50;
/** Past this many failing suites, the oldest stays failed and is compared with no later run. */
const MOST_OPEN_SUITES = 200;

function countedMentions(passage: Passage, lines: string[]): Mention[] {
  const mentions: Mention[] = [];
  let command = "";
  for (const line of lines) {
    let label = "";
    const found = mentions.length;
    for (const statement of line.split(NEXT_RUN)) {
      label += ` ${statement}`;
      const counts = readCounts(statement);
      if (!counts) continue;
      const labels = [label.trim(), command, passage.leadIn, passage.heading];
      const isRun = counts.passed !== undefined || counts.bare || ABOUT_TESTS.test(labels.join());
      const at = label.length - statement.length + counts.index;
      if (isRun && !isHopedFor(passage, label, at)) {
        mentions.push({ ...counts, bare: counts.bare && statement === line, labels });
      }
      label = "";
    }
    if (mentions.length === found && (COMMAND.test(line) || line.endsWith(":"))) command = line;
  }
  return mentions;
}

/** Verdicts on single tests stand for a run only where no summary counts them. */
function verdictMentions(passage: Passage, lines: string[]): Mention[] {
  const verdicts = lines.flatMap((line) => {
    const verdict = readVerdict(line);
    return verdict && !isHopedFor(passage, line, verdict.index) ? [{ ...verdict, line }] : [];
  });
  const [first] = verdicts;
  if (!first) return [];
  const passed = verdicts.filter((verdict) => verdict.passed).length;
  const labels = [first.line, "", passage.leadIn, passage.heading];
  return [{ passed, failed: verdicts.length - passed, index: 0, bare: false, labels }];
}

/** Whether `next` is a further line of the same summary, as mocha's "2 failing" is. */
function continues(last: Mention, next: Mention): boolean {
  const repeats = last.passed !== undefined && next.passed !== undefined;
  const isSamePlace = last.labels.slice(1).join() === next.labels.slice(1).join();
  return last.bare && next.bare && isSamePlace && !repeats && !(last.failed && next.failed);
}

function readMentions(passages: Passage[]): Mention[] {
  const mentions: Mention[] = [];
  for (const passage of passages) {
    const lines = restateSummaries(linesOf(passage.text).join("\n")).split("\n");
    const counted = countedMentions(passage, lines);
    const own = counted.length > 0 ? counted : verdictMentions(passage, lines);
    for (const next of own) {
      // A summary may span list items, but each fence starts afresh.
      const last = passage.kind === "code" && next === own[0] ? undefined : mentions.at(-1);
      if (last && continues(last, next)) {
        last.passed ??= next.passed;
        last.failed ||= next.failed;
      } else mentions.push(next);
    }
  }
  return mentions;
}

/** The run that decides for each suite: its last one, not counting those from before the work. */
export function findTestRuns(passages: Passage[]): TestRun[] {
  const leftFailing: TestRun[] = [];
  let runs: TestRun[] = [];
  for (const { passed = 0, failed = 0, labels } of readMentions(passages)) {
    if (isBesideThePoint(labels, failed === 0) || CUT_SHORT.test(labels.join())) continue;
    const suite = suiteOf(labels);
    const oldestKept = runs.length - MOST_PASSING_SUITES;
    runs = runs.filter(
      (earlier, index) =>
        (earlier.failed > 0 || index > oldestKept) && !isSameSuite(earlier.suite, suite),
    );
    runs.push({ suite, passed, failed, unrelated: UNRELATED.test(labels.join()) });
    if (runs.length > MOST_OPEN_SUITES) leftFailing.push(...runs.splice(0, 1));
  }
  if (runs.length > 0) return [...leftFailing, ...runs];
  // A table may list only the new tests, so it never overrules a run that was counted.
  const marked = countMarkedTests(passages);
  return marked.passed + marked.failed > 0 ? [{ suite: {}, ...marked, unrelated: false }] : [];
}
