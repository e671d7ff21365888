import type { Surroundings } from "@anu/documents/patterns";

const CLAUSE_START =
  /^.*(?:[,;:(→–—]| -+ |\b(?:but|so|however|though|although|therefore|because)\b)/i;

/** The writer, as the subject of a clause. */
export const WRITER = /\b(?:I|we)(?:'\w+)?\b/i;

/** The words of a phrase's own clause that come before it. */
export function subjectOf({ before }: Surroundings): string {
  return before.replace(CLAUSE_START, "");
}
