const MASK = "***";

/**
 * Kinds of secret. A pattern is tried only on text with one of its hints, since compiling them all
 * would slow the hook. Its first group stays, so that a reader sees what kind of secret it was.
 */
const SECRETS: [hints: string, pattern: RegExp][] = [
  ["-----begin", /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^-]*/g],
  [
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xox sk- k_live_ k_test_ whsec_ ya29. npm_ akia asia aiza eyj",
    /(gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|\bsk-|\b[sr]k_(?:live|test)_|\bwhsec_|\bya29\.|\bnpm_(?=[A-Za-z0-9]{30})|\bA[KS]IA|\bAIza|\beyJ)[\w.-]{8,}/g,
  ],
  ["ghs_", /(\bghs_)[A-Za-z0-9]+/g],
  [
    "bot :aa slack discord",
    /(\bbot\d{6,}:|\b\d{6,}:(?=AA)|hooks\.slack\.com\/|discord\.com\/api\/webhooks\/)[\w/-]+/g,
  ],
  ["://", /(:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,500}(?=@)/g],
  [
    "bearer authorization",
    /(\bbearer\s+|authorization["']?:\s*(?:basic|token)\s+)(?!\$)[^\s"']+/gi,
  ],
  ["authorization cookie", /(["'](?:authorization|cookie): *)(?!basic|bearer|token|[ $])[^"']+/gi],
  ["key= sig", /([?&](?:key|sig|signature)=)(?!\$)[^\s&"']+/gi],
  [
    "token secret pass pwd key auth _pat",
    /((?<![A-Z])(?:TOKEN|SECRET|PASS|PASSWORD|PASSPHRASE|PWD|KEY|AUTH|PAT)\d*(?:_[A-Z]+){0,3}=)(?:"[^"$/][^"]*"|'[^']+'|(?![$"'/~])[^\s&;|"']+)/g,
  ],
  ["secret_ _auth", /(\bset +\S{0,200}?(?:secret_access_key|_authToken) +)(?!\$)\S+/g],
  ["redis-cli", /(redis-cli [^\n;|&]{0,200}?-a +)(?!\$)\S+/g],
  ["-u", /((?:\s-u|--user)[ =]?["']?[^\s:"']{1,100}:)(?!\$)[^\s"']+/g],
  [
    "mysql sshpass login",
    /((?:mysql\w* [^\n;|&]{0,200}?-p|(?:sshpass|login [^\n;|&]{0,200}?) ?-p +))(?!\$)\S+/g,
  ],
  [
    "token secret pass credential key",
    /((?:token|secret|password|passwd|_pass|credentials?|[_-]key|apikey)(?:=|\\?["']?: ?))(?:\\?"[^"$]+"|'[^']+'|(?![$"'])[^\s&;|"']+)/gi,
  ],
  [
    "token secret pass key",
    /(--(?:[a-z]+-){0,3}(?:token|secret|pass|password|key)\s+)(?:"[^"$]+"|'[^']+'|(?![$"'-])[^\s&;|"']+)/g,
  ],
];

/** Hides tokens, keys and passwords by their look, and every one of `known` by its value. */
export function maskSecrets(text: string, known: readonly string[] = []): string {
  let masked = text;
  for (const secret of known) if (secret) masked = masked.replaceAll(secret, MASK);
  const lowered = masked.toLowerCase();
  for (const [hints, pattern] of SECRETS) {
    const isHinted = hints.split(" ").some((hint) => lowered.includes(hint));
    if (isHinted) masked = masked.replace(pattern, `$1${MASK}`);
  }
  return masked;
}
