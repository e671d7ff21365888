import { readText } from "@anu/files";
import { matchFindings } from "@anu/review-compare";
import type { Figure } from "./timing.ts";

/** Two reviews of one pull request, and the index pairs that are the same finding. */
interface ReviewPair {
  pr: string;
  left: string[];
  right: string[];
  same: [number, number][];
}

/** One left finding: whether the other review has it too, and whether the matcher says so. */
interface Outcome {
  pr: string;
  isShared: boolean;
  isMatched: boolean;
  hasLabelledPartner: boolean;
  isSmall: boolean;
}

const THRESHOLDS = Array.from({ length: 31 }, (_, step) => 0.1 + step / 100);

function outcomesAt(pairs: ReviewPair[], threshold?: number): Outcome[] {
  return pairs.flatMap(({ pr, left, right, same }) => {
    const [ours = [], theirs = []] = [left, right].map((side) =>
      side.map((summary, index) => ({ summary, index })),
    );
    const partners = new Map(same);
    return matchFindings(ours, theirs, { threshold }).defects.flatMap(({ harness, baseline }) =>
      harness.map(({ index }) => ({
        pr,
        isShared: partners.has(index),
        isMatched: baseline.length > 0,
        hasLabelledPartner: baseline.some((each) => each.index === partners.get(index)),
        isSmall: left.length <= 3 && right.length <= 3,
      })),
    );
  });
}

function count(outcomes: Outcome[], test: (outcome: Outcome) => boolean): number {
  return outcomes.filter(test).length;
}

const isShared = (each: Outcome): boolean => each.isShared;
const isMatched = (each: Outcome): boolean => each.isMatched;
const isHit = (each: Outcome): boolean => each.isShared && each.isMatched;

function f1(outcomes: Outcome[], hit = isHit): number {
  return (2 * count(outcomes, hit)) / (count(outcomes, isShared) + count(outcomes, isMatched));
}

/** The matcher's accuracy. Each pull request is scored at the threshold that suits all the others best. */
export function matchingFigures(file: string): Figure[] {
  const pairs = readText(file)
    .trim()
    .split("\n")
    .map((line): ReviewPair => JSON.parse(line));
  const grid = THRESHOLDS.map((threshold) => outcomesAt(pairs, threshold));
  const requests = [...new Set(pairs.map(({ pr }) => pr))];
  const heldOut = requests.flatMap((request) => {
    const trained = grid.map((outcomes) => f1(outcomes.filter(({ pr }) => pr !== request)));
    return grid[trained.indexOf(Math.max(...trained))]?.filter(({ pr }) => pr === request) ?? [];
  });
  const figure = (what: string, value: number): Figure => ({ what, value: value.toFixed(3) });
  return [
    {
      ...figure(
        `F1 over ${heldOut.length} findings, leaving out each of ${requests.length} pull requests`,
        f1(heldOut),
      ),
      target: { text: "≥ 0.90", met: f1(heldOut) >= 0.9 },
    },
    figure("Precision", count(heldOut, isHit) / count(heldOut, isMatched)),
    figure("Recall", count(heldOut, isHit) / count(heldOut, isShared)),
    figure("F1 with at most three findings a side", f1(heldOut.filter(({ isSmall }) => isSmall))),
    figure(
      "F1 when only the labelled partner counts",
      f1(heldOut, (each) => each.hasLabelledPartner),
    ),
    figure("F1 at the default threshold, not cross-validated", f1(outcomesAt(pairs))),
  ];
}
