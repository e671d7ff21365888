import { cosines } from "./cosines.ts";
import { type Nearness, nearness, readPlaces, type Whereabouts } from "./places.ts";
import { readTerms, type Terms } from "./terms.ts";

/** What the matcher needs of a finding. */
export interface Described {
  summary: string;
  location?: string;
  agent?: string;
}

/** How alike two findings are, from 0 to 1, and how their places relate. */
export interface Likeness<T> {
  pair: [T, T];
  score: number;
  nearness: Nearness;
}

type Profile = Terms & Whereabouts;

const WORD_SHARE = 2 / 3;

/** What a shared place adds. Across languages the words can show less, so it adds more. */
const PLACE_BONUS: Partial<Record<Nearness, { within: number; across: number }>> = {
  same_lines: { within: 0.18, across: 0.3 },
  same_function: { within: 0.1, across: 0.25 },
  same_file: { within: 0.03, across: 0.1 },
  nearby: { within: 0.03, across: 0.1 },
};
/** What it adds to name the same kind of defect in one file. */
const KIND_BONUS = 0.12;
/** What it adds to name the same code across languages, where a name may be all that they share. */
const NAME_BONUS = 0.2;

function overlap(ours: Set<string>, theirs: Set<string>): "shared" | "disjoint" | "unknown" {
  if (ours.size === 0 || theirs.size === 0) return "unknown";
  for (const item of ours) if (theirs.has(item)) return "shared";
  return "disjoint";
}

/** One shared word gives two terse findings a high cosine, and proves little. It takes two to count fully. */
function breadth(a: Profile, b: Profile): number {
  let shared = 0;
  for (const [term, weight] of a.words) shared += Math.min(weight, b.words.get(term) ?? 0, 1);
  return Math.min((shared + 0.5) / 2.5, 1);
}

function weigh(wording: number, near: Nearness, a: Profile, b: Profile): number {
  const names = overlap(a.identifiers, b.identifiers);
  // The same mistake made in two files is two defects, unless a name ties a caller to its callee.
  if (near === "other_files") return wording * (names === "shared" ? 0.7 : 0.2);
  if (near === "far_apart") return wording * (names === "shared" ? 0.9 : 0.5);
  const kinds = overlap(a.defectKinds, b.defectKinds);
  if (kinds === "disjoint") return wording * 0.85;
  const isAcross = a.isKorean !== b.isKorean;
  let bonus = PLACE_BONUS[near]?.[isAcross ? "across" : "within"] ?? 0;
  if (isAcross && names === "shared") bonus += NAME_BONUS;
  else if (kinds === "shared" && near !== "unknown") bonus += KIND_BONUS;
  return (wording + bonus * (1 - wording)) * (names === "disjoint" ? 0.7 : 1);
}

/** Every pair of findings that scores at least `least`, the best first; each keeps the list's order. */
export function likenesses<T extends Described>(findings: T[], least: number): Likeness<T>[] {
  const profiles = findings.map((finding) => {
    const { text, ...whereabouts } = readPlaces(finding.location ?? "", finding.summary);
    return { finding, ...whereabouts, ...readTerms(text, whereabouts.inFunction) };
  });
  const words = cosines(profiles.map((profile) => profile.words));
  const fragments = cosines(profiles.map((profile) => profile.fragments));
  const found: Likeness<T>[] = [];
  profiles.forEach((b, later) => {
    profiles.slice(0, later).forEach((a, index) => {
      const wording =
        WORD_SHARE * (words[later]?.[index] ?? 0) +
        (1 - WORD_SHARE) * (fragments[later]?.[index] ?? 0);
      const near = nearness(a, b);
      // Breadth is the costly part and only lowers a score, so most pairs can do without it.
      if (weigh(wording, near, a, b) < least) return;
      const score = weigh(wording * breadth(a, b), near, a, b);
      if (score >= least) found.push({ pair: [a.finding, b.finding], score, nearness: near });
    });
  });
  return found.sort((a, b) => b.score - a.score);
}
