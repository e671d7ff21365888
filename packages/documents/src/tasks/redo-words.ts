/** The words that say a task is redone or followed up. */
export const REDO_WORD =
  /재작업|후속|\b(?:re-?work(?:s|ed|ing)?|re-?do(?:es|ne|ing)?|follow(?:s|ed|ing)?[ \n-]?up|supersed(?:es?|ed|ing))\b/i;

/** The stretches between headings that hold such a word. An id in no such stretch is not redone. */
export function stretchesWithRedoWord(text: string): string[] {
  if (!REDO_WORD.test(text)) return [];
  return text.split(/^#+ /m).filter((stretch) => REDO_WORD.test(stretch));
}

/** Undoes the capital that a sentence gives an id, as in "Task-53". `SURINP-999` stays as it is. */
export function withoutCapitals(text: string): string {
  return text.replace(/\b[A-Z](?=[a-z])/g, (capital) => capital.toLowerCase());
}
