import { NAME_PART, neededLook, neededLookOfVariable } from "./names.ts";
import { LOOK, type Look, lookOf, type Span } from "./values.ts";

/** A way to give a value to a name. */
interface Form {
  /** What stands between the two. */
  link: RegExp;
  /** The names that it is used with, if not all. */
  names?: RegExp;
  needs: Look;
  examples: string[];
}

/** The ways in which a secret follows its name. The first that fits counts. `{S}` is the secret. */
export const FORMS: Form[] = [
  {
    link: /^["'](?:, ?"value": ?| value=)|^\r?\n[ +-]*value: /i,
    needs: LOOK.word,
    examples: ['{"name": "DB_PASSWORD", "value": "{S}"}', "- name: API_KEY\n  value: {S}"],
  },
  {
    link: /^: ?[&\w]{1,20} = /,
    needs: LOOK.word,
    examples: ['const password: string = "{S}";'],
  },
  {
    link: /^["'`]?\]?[ \t]*(?::=|=>|[?+]?=(?!=)|:(?!:))[ \t]*/,
    needs: LOOK.word,
    examples: ["DB_PASSWORD={S}", "password: {S}", '{\\"secret\\":\\"{S}\\"}', "'pwd' => '{S}'"],
  },
  {
    link: /^>(?=[^<\s]+<\/)/,
    needs: LOOK.word,
    examples: ["<password>{S}</password>"],
  },
  {
    link: /^ +(?![-<>|&])/,
    names: /^--(?!no-)/,
    needs: LOOK.word,
    examples: ["tool --api-key {S}"],
  },
  {
    link: /^(?:["'], ?|\(|["']?\]? ===? )(?=["'])/,
    needs: LOOK.lettersAndDigits,
    examples: ["define('DB_PASSWORD', '{S}')", 'login.setPassword("{S}")'],
  },
  {
    link: /^[ \t]+(?!is |provided: )/,
    names: /_|^-|^(?:password|PASSWORD|requirepass)$/,
    needs: LOOK.lettersAndDigits,
    examples: ["ENV API_TOKEN {S}", "machine h login me password {S}", "keytool -storepass {S}"],
  },
  {
    link: /^ (?:is:? |provided: )?/,
    names: /(?:token|secret|password|key)$/i,
    needs: LOOK.random,
    examples: ["Your API key is {S}"],
  },
];

/** Enough of a value to judge it by. */
const SAMPLE = 120;
const LONGEST_NAME = 60;

function indexOrEnd(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

/** Where a value ends: at its closing quote, or else at a space or the next setting. */
function endOfValue(text: string, start: number, quote: string): number {
  if (quote === '"') return indexOrEnd(text, /["\r\n]/g, start);
  if (quote === "'") return indexOrEnd(text, /(?<!\\)'|[\r\n]/g, start);
  if (quote === "`") return indexOrEnd(text, /[`\r\n]/g, start);
  const boundary = /[\s"'`]|[&;,][\w -]{1,30}=(?!=)|&&|<\/|[,;)}\]][,;:)}\]]{0,3}(?![^\s"'])/g;
  return indexOrEnd(text, boundary, start);
}

/** Whether a value without quotes is an expression, a type or the start of a sentence. */
function isCode(value: string, after: string, isTight: boolean): boolean {
  const callee = /^[!&*]*([\w$.:?]*)[([<{]/.exec(value)?.[1];
  if (callee !== undefined && (callee.includes(".") || !/\d\D*\d/.test(callee))) return true;
  if (/^[a-z_]+(?:\??\.[a-z_]+\d{0,3}(?:_[a-z]+)?)+!?$/i.test(value)) return true;
  if (/^[A-Z]?\d{1,3}$|^\/.*\/[a-z]*$/.test(value)) return true;
  if (!/^[!&*]*[A-Za-z_:]+[.?!]?$/.test(value) || lookOf(value) === LOOK.random) return false;
  if (/^[,)]/.test(after) || neededLook(value)) return true;
  return !isTight && (/[A-Z_]/.test(value) || !/^(?:\s*$|\r?\n| +#|["'\\])/.test(after));
}

function secretAfter(text: string, name: string, nameEnd: number): Span | undefined {
  const rest = text.slice(nameEnd, nameEnd + SAMPLE);
  const form = FORMS.find(({ link, names }) => link.test(rest) && (names?.test(name) ?? true));
  if (!form) return undefined;
  const link = form.link.exec(rest)?.[0] ?? "";
  const isTight = link === "=" || name.startsWith("--");
  // Test runners print this before the name of each test.
  if (name === "PASS" && !isTight) return undefined;
  // As in `os.environ["STRIPE_KEY"] = `.
  const isLookedUp = link.includes("]");
  const isVariable =
    (isTight || isLookedUp) && (name === name.toUpperCase() || /^--(?:token|key)$/.test(name));
  const needs = isVariable
    ? neededLookOfVariable(name.replace("--", "").toUpperCase())
    : neededLook(name);
  if (!needs) return undefined;

  // The quote may follow a string's prefix, or the colour that Node prints it in.
  const [opening = "", quote = ""] =
    /^(?:[bru]|[^ -~]\[[\d;]+m)?(["'`])/.exec(rest.slice(link.length)) ?? [];
  const start = nameEnd + link.length + opening.length;
  const sample = text.slice(start, start + SAMPLE);
  const value = sample.slice(0, endOfValue(sample, 0, quote));
  if (lookOf(value) < Math.max(needs, form.needs)) return undefined;
  // A quote that a space or a comma follows closes a string, as in `prompt("Password: ")`.
  if (quote && /^[\s,;)]/.test(value)) return undefined;
  const isLiteral = quote || (isVariable && isTight && !value.includes("("));
  if (!isLiteral && isCode(value, sample.slice(value.length), isTight)) return undefined;
  return [start, endOfValue(text, start, quote)];
}

/** The values that are given to a name such as `password` or `API_KEY`. */
export function findNamedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let index = indexOrEnd(text, NAME_PART, 0);
  while (index < text.length) {
    const end = indexOrEnd(text, /[^\w가-힣-]/g, index);
    let start = index;
    while (start > 0 && /[\w가-힣-]/.test(text.charAt(start - 1))) start--;
    const name = text.slice(Math.max(start, end - LONGEST_NAME), end);
    const span = secretAfter(text, name, end);
    if (span) spans.push(span);
    index = indexOrEnd(text, NAME_PART, span?.[1] ?? end);
  }
  return spans;
}
