/** Writes a program and its arguments as shell text that means exactly those words. */
export function shellWords(words: readonly string[]): string {
  const quote = (word: string): string =>
    /^[\w./:@+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map(quote).join(" ");
}
