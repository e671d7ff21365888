import { noFacts, once, type Statement, type Use } from "../../facts.ts";
import { fingerprintOf } from "./fingerprint.ts";
import type { Dialect, Piece } from "./syntax.ts";

/** A Vue or Svelte file. */
export interface Component {
  /** The file with all but its scripts blanked out, so that offsets hold. */
  script: string;
  dialect: Dialect;
  /** The component as a whole, which is the file's default export. */
  asStatement(pieces: Piece[]): Statement;
}

const BLOCKS = /<!--.*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^'">])*(?<!\/)>)(.*?)<\/script\s*>/gs;
/** Interpolations, and the values of Vue's directives. */
const EXPRESSIONS = /\{[^{}]*|(?<=\s(?:[:@#]|v-)[^\s=]*=)"[^"]*|<[\w$.]+/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function usesIn(markup: string): Use[] {
  return [...markup.matchAll(EXPRESSIONS)].flatMap((expression) =>
    Array.from(expression[0].matchAll(/(?<![\w$.'])[\w$]+(?:\.[\w$]+)*/g), (name) => ({
      path: name[0].split("."),
      offset: expression.index + name.index,
      inBody: true,
    })),
  );
}

/** Parts a component's scripts from its markup. */
export function readComponent(text: string): Component {
  let script = "";
  let dialect: Dialect = "jsx";
  for (const { index, 1: tag, 2: code = "" } of text.matchAll(BLOCKS)) {
    if (!tag || /\btype=["']?[\w/+]*(json|template)/.test(tag)) continue;
    script += `${blank(text.slice(script.length, index + tag.length - 1))};${code}`;
    const lang = /\blang=["']?(tsx|ts|typescript)\b/.exec(tag)?.[1];
    if (lang) dialect = lang === "tsx" ? "tsx" : "ts";
  }
  const markup = text.replace(BLOCKS, blank);
  const asStatement = (pieces: Piece[]): Statement => {
    const fingerprint = once(() => {
      const code = pieces.map(({ parse }) => fingerprintOf(parse()));
      const props = code.filter((part) => /"(defineProps|defineEmits|\$props)"/.test(part));
      return { signature: props.join(""), whole: code.join("") + markup.replace(/\s+/g, "") };
    });
    const facts = once(() => ({
      ...noFacts(() => usesIn(markup)),
      definitions: [{ name: "default", start: 0, end: text.length, fingerprint }],
      exports: [{ name: "default", local: "default" }],
    }));
    return { start: 0, text, isWiring: false, mayBind: (name) => name === "default", facts };
  };
  return { script, dialect, asStatement };
}
