const PLAIN_WORD = /^[\w./:@+,-]+$/;
/** Only in an option is `=` safe: `A=b` is an assignment, and zsh expands `=name`. */
const PLAIN_OPTION = /^-[\w./:@+,=-]+$/;

/** Writes one word so that a POSIX shell reads back exactly that word. */
export function shellWord(word: string): string {
  if (PLAIN_WORD.test(word) || PLAIN_OPTION.test(word)) return word;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Writes a program and its arguments as shell text that means exactly those words. */
export function shellWords(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
