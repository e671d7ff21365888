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
