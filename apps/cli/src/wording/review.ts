import { andMore, colour, oneLine } from "@anu/cli-kit";
import type { ReviewSection } from "@anu/finish-gates/review";

const MOST_LINES = 20;

function describeSection({ heading, lines }: ReviewSection): string[] {
  const shown = lines.slice(0, MOST_LINES).map((line) => `  ${oneLine(line, 400)}`);
  return [colour.bold(heading), ...shown, ...andMore(lines.length, shown.length, "  ")];
}

/** The review of a task's work, for a terminal. */
export function describeReview(sections: ReviewSection[]): string {
  return sections.flatMap(describeSection).join("\n");
}
