import { isPath, LOOK, type Look, lookOf, looksRandom, type Span } from "./values.ts";

/** A kind of secret that its surroundings give away. */
interface Shape {
  /** Its one group is the secret, and ends the match. Repeats before it are bounded, for speed. */
  pattern: RegExp;
  /** What the secret must look like; any word unless given. */
  needs?: Look;
  /** `{S}` is the secret. */
  examples: string[];
}

/** How the tokens of well-known services start. The prefix stays, to show what was hidden. */
export const TOKEN_PREFIXES: string[] = [
  ...["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-"],
  ...["sk-", "hf_", "gsk_", "xai-", "pplx-", "r8_", "AKIA", "ASIA", "AIza", "ya29.", "GOCSPX-"],
  ...["xoxb-", "xoxp-", "xoxa-", "xoxe-", "xoxr-", "xoxs-", "xapp-", "SG.", "lin_api_", "ntn_"],
  ...["sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "shpat_", "sq0atp-", "ATATT"],
  ...["npm_", "pypi-", "dckr_pat_", "dop_v1_", "hvs.", "glsa_", "sbp_", "sntrys_", "tskey-"],
  ...["dapi", "PMAK-", "AGE-SECRET-KEY-", "eyJ"],
];

/** Secrets in addresses, headers and the arguments of well-known programs. */
export const SHAPES: Shape[] = [
  {
    pattern: /:\/\/[^\s/:@"']{0,100}:(?!\d+\/)([^\s"']{1,200})(?=@[\w[$])/g,
    examples: ["postgres://app:p@ss{S}@db.invalid/app", "redis://:{S}@cache.invalid"],
  },
  {
    pattern: /https?:\/\/([\w.%~-]{8,200})(?=@|:x-oauth-basic@|:@)/g,
    needs: LOOK.lettersAndDigits,
    examples: ["https://{S}@git.invalid/r.git"],
  },
  {
    pattern: /(?:hooks\.slack\.com|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]+)/g,
    examples: ["https://hooks.slack.com/services/T0/B0/{S}"],
  },
  {
    pattern: /:\/\/[^\s/]{1,100}\/(?:\w{1,20}\/)?(?:web)?hook\w{0,3}\/([\w@/-]+)/g,
    needs: LOOK.random,
    examples: ["https://chat.invalid/hooks/{S}"],
  },
  {
    pattern: /(?:\bbot\d{6,12}:|\b\d{6,12}:(?=AA))([\w-]+)/g,
    examples: ["https://api.telegram.org/bot1234567:{S}/getMe"],
  },
  {
    pattern: /(?:[?&](?:key|sig|code|token)|[?&-]signature)=([^\s&"']+)/gi,
    needs: LOOK.lettersAndDigits,
    examples: ["https://api.invalid/?key={S}&page=2"],
  },
  {
    pattern: /authorization["'\]]{0,3} ?[:=,] ?["'`]{0,3}(?:[a-z]{3,12} )?([\w.+/=~:-]+)/gi,
    needs: LOOK.lettersAndDigits,
    examples: ["Authorization: {S}", '{"authorization": "Negotiate {S}"}'],
  },
  {
    pattern: /authorization["']{0,3}: ?["']{0,3}(?:bearer|basic|token) +([^\s"'`\\]+)/gi,
    examples: ["Authorization: Basic {S}"],
  },
  {
    pattern: /\bbearer +([\w.+/=~-]+)/gi,
    needs: LOOK.lettersAndDigits,
    examples: ["sent Bearer {S}"],
  },
  {
    pattern:
      /(?:cookie|curl -b)["']{0,3}[: ][ ["']{0,5}[\w.-]{1,60}=((?:[^\s"'\\]|(?<=;) ){1,4000})/gi,
    examples: ["Cookie: theme=dark; session={S}", "curl -b 'sid={S}' h"],
  },
  {
    pattern: /\b(?:curl|wget)\b[^\n|;]{0,300}? (?:-u|-U|--user)[ =]?["']?[^\s:]{0,100}:([^\s"']+)/g,
    examples: ["curl -u me:{S} h"],
  },
  {
    pattern: /\bcurl\b[^\n|;]{0,300}? -u ?["']?([^\s:"']{16,200})(?=:)/g,
    needs: LOOK.random,
    examples: ["curl -u {S}: h"],
  },
  {
    pattern: /\b(?:mysql\w{0,8}|mariadb|7z)(?= )[^\n;|&]{0,200}? -p["']?([^\s"']+)/g,
    examples: ["mysql -h db -p{S} shop"],
  },
  {
    pattern: /\b(?:login|mongo(?:sh|dump|restore)?)(?= )[^\n;|&]{0,200}? -p[ =]["']?([^\s"']+)/g,
    examples: ["docker login -u me -p {S}", "mongosh -u me -p {S}"],
  },
  {
    pattern: /\b(?:sshpass -p|(?:redis-cli|sqlcmd|zip)\b[^\n;|&]{0,200}? -[aP] ) ?["']?([^\s"']+)/g,
    examples: ["sshpass -p {S} ssh h", "redis-cli -a {S}", "sqlcmd -U sa -P {S}"],
  },
  {
    pattern: /(?:\b(?:vault|cargo) login | pass:|--from-literal[= ][\w.-]{1,60}=)["']?([^\s"']+)/g,
    needs: LOOK.lettersAndDigits,
    examples: ["vault login {S}", "openssl enc -pass pass:{S}", "kubectl --from-literal=db={S}"],
  },
  {
    pattern: /\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,100} ["']?([^\s"']+)/g,
    examples: ["htpasswd -b users me {S}"],
  },
  {
    pattern: /:5432:[\w*-]{1,63}:[\w*-]{1,63}:([^\s"]+)/g,
    examples: ["db.invalid:5432:app:me:{S}"],
  },
  {
    pattern: /\bsecret set [^\n;|&]{1,100}? (?:-b|--body)[ =]["']?([^\s"']+)/g,
    examples: ["gh secret set NAME --body {S}"],
  },
  {
    pattern: /\becho ["']?([^\s"']{1,200})(?=["']? ?\|[^\n|]{1,100}(?:-stdin|--with-token))/g,
    examples: ["echo {S} | docker login --password-stdin"],
  },
  {
    pattern: /\b(?:identified by|(?:with|encrypted|login) password) '([^'\n]+)/gi,
    examples: ["CREATE USER app IDENTIFIED BY '{S}';"],
  },
  {
    pattern: /auth ?[=(]\(?["'][^"'\n]{1,100}["'], ?["']([^"'\n]+)/gi,
    examples: ['get(url, auth=("me", "{S}"))'],
  },
];

/** The secrets of `SHAPES`. */
export function findShapes(text: string): Span[] {
  const spans: Span[] = [];
  for (const { pattern, needs = LOOK.word } of SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const [whole, secret = ""] = match;
      const end = match.index + whole.length;
      if (lookOf(secret.slice(0, 200)) >= needs) spans.push([end - secret.length, end]);
    }
  }
  return spans;
}

let prefixedToken: RegExp | undefined;

/** The tokens that start with one of `TOKEN_PREFIXES`. */
export function findPrefixedTokens(text: string): Span[] {
  // A token may also follow an escape such as `%3D`, or a colour.
  prefixedToken ??= new RegExp(
    `(?:(?<![A-Za-z0-9])|(?<=%\\w\\w|\\dm))(${TOKEN_PREFIXES.join("|").replaceAll(".", "\\.")})([\\w.-]*\\w)`,
    "g",
  );
  const spans: Span[] = [];
  for (const match of text.matchAll(prefixedToken)) {
    const [whole, prefix = "", rest = ""] = match;
    const sample = rest.slice(0, 200);
    const isSure = /^(?:gh|gl[pr]|xox|sk_|rk_|AKIA)/.test(prefix) && /^[^_]{8}|\d/.test(sample);
    // `npm_config_cache` and `hf_hub_download` are names: they have no long unbroken part.
    const isToken = isSure || /[A-Za-z0-9]{16}/.test(sample) || looksRandom(sample);
    if (isToken) spans.push([match.index + prefix.length, match.index + whole.length]);
  }
  return spans;
}

/** What comes before a checksum, an id or a public key, which look random but are no secrets. */
const NOT_SECRET =
  /(?:sha\d+[-:="]+|h1:|(?:\b|_)id["':= ]+|\b(?:toolu|msg|req|call)_|ssh-\w+ )[\w+/-]*$/i;

/** Paths and addresses hold generated names too, but beside folders that are plain words. */
function isPartOfPath(run: string): boolean {
  if (isPath(run)) return true;
  if (run.includes("+") || !run.includes("/")) return false;
  return /(?:^|\/)(?:[a-z]{4,}|com|org|dev|app|io|src|lib)\//.test(run);
}

/** Generated text of no known kind, such as a bare token or a line from the middle of a key. */
export function findRandomText(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index } of text.matchAll(/[A-Za-z0-9+/]{20}[A-Za-z0-9+/]*=?=?/g)) {
    if (!looksRandom(run)) continue;
    const before = text.slice(Math.max(0, index - 24), index);
    if (isPartOfPath(run) || NOT_SECRET.test(before)) continue;
    spans.push([index, index + run.length]);
  }
  return spans;
}
