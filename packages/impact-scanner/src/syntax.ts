export type { Node as ScriptNode } from "oxc-parser";
export { type Facts, once, type Span, type Use } from "./facts.ts";
export { type FileSet, ParseError, type Resolve } from "./language.ts";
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
export { languageOf } from "./languages/list.ts";
export { fingerprintOf as pythonFingerprintOf } from "./languages/python/fingerprint.ts";
export { decodeSource } from "./source-tree.ts";
