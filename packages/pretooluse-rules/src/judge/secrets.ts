import { isKnown, type Run } from "@anu/shell-analysis";

const ON_STDIN = ["with-token", "password-stdin", "key-stdin"];
/** Masking a shorter value wherever it stands would take ordinary words with it. */
const SHORTEST_SECRET = 6;

/** The values that a command's programs take as secrets, however the command spells them. */
export function secretsGiven(runs: Run[]): string[] {
  const values = runs.flatMap((run) => {
    const setsSecret = run.program === "gh" && run.hasSubcommand(["secret", "set"]);
    const fed = setsSecret || run.flag(...ON_STDIN) ? [run.input?.trim() ?? ""] : [];
    return [...fed, ...(setsSecret ? run.values("b", "body") : run.values("key"))];
  });
  const secrets = values.filter((value) => value.length >= SHORTEST_SECRET && isKnown(value));
  return [...new Set(secrets)].slice(0, 100);
}

/** Words and ids in one letter case are not random; a token mixes both cases with digits. */
function looksRandom(word: string): boolean {
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d\D+\d/.test(word);
}

/** Hides what looks like a token of a kind that has no prefix to be known by. */
export function maskRandomWords(text: string): string {
  // Most commands have no word this long, and are spared compiling the pattern.
  if (text.split(" ").every((word) => word.length < 20)) return text;
  return text.replace(/[A-Za-z0-9]{20,}/g, (word) => (looksRandom(word) ? "***" : word));
}
