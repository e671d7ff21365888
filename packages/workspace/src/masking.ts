const MASK = "***";

/** Each pattern's first group stays, so that a reader still sees what kind of secret it was. */
const SECRETS = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^-]*/g,
  /(gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|\bsk-|\b[sr]k_live_|\bnpm_(?=[A-Za-z0-9]{30})|\bA[KS]IA|\bAIza|\beyJ)[\w.-]{8,}/g,
  /(\bbot\d{6,}:|hooks\.slack\.com\/)[\w/-]+/g,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,500}(?=@)/g,
  /(\bbearer\s+|authorization["']?:\s*(?:basic|token)\s+)(?!\$)[^\s"']+/gi,
  /((?:\s-u|--user)[ =]?["']?[^\s:"']{1,100}:)(?!\$)[^\s"']+/g,
  /((?:token|secret|password|passwd|credentials?|[_-]key|apikey)(?:=|["']?: ?))(?:"[^"$]+"|'[^']+'|(?![$"'])[^\s&;|"']+)/gi,
  /(--(?:[a-z]+-){0,3}(?:token|secret|password|key)\s+)(?:"[^"$]+"|'[^']+'|(?![$"'-])[^\s&;|"']+)/g,
];

/** Hides tokens, keys and passwords by their look, and every one of `known` by its value. */
export function maskSecrets(text: string, known: readonly string[] = []): string {
  let masked = text;
  for (const secret of known) if (secret) masked = masked.replaceAll(secret, MASK);
  for (const pattern of SECRETS) masked = masked.replace(pattern, `$1${MASK}`);
  return masked;
}
