export type { Node as ScriptNode } from "oxc-parser";
export type { Span } from "./facts.ts";
export { ParseError } from "./language.ts";
export {
  childOf,
  type Grammar,
  type GrammarName,
  loadGrammar,
  type SyntaxNode,
} from "./languages/grammar.ts";
export { fingerprintOf } from "./languages/javascript/fingerprint.ts";
export {
  eachChild,
  nameOf,
  parseScript,
  type Script,
  stringOf,
  unwrap,
} from "./languages/javascript/syntax.ts";
export { fingerprintOf as pythonFingerprintOf } from "./languages/python/fingerprint.ts";
