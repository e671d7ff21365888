import { once, type Statement } from "../../facts.ts";
import type { Outline } from "../../language.ts";
import { placesOf } from "../../words.ts";
import { readComponent } from "./component.ts";
import { isInDocComment } from "./doc-comments.ts";
import { readStatement } from "./statements.ts";
import { dialectOf, type Piece, split } from "./syntax.ts";

function isWiring({ type }: Piece, text: string): boolean {
  if (type === "VariableDeclaration") return /\b(require|import)\b/.test(text);
  if (type === "ExpressionStatement") return text.includes("exports");
  return type !== "ExportDeclaration" && /Import|Export/.test(type);
}

const DECLARES =
  /(?:\b(?:class|const|enum|function|import|interface|let|module|namespace|type|using|var)|\*\/|function\s*\*)\s*$/;
const LISTS = /(?:[,:{[\n]|\.\.\.|^)\s*$/;
const ENDS_BINDING = /^\s*(?:[=:,;}\]!/]|$)|^[ \t]*\r?\n/;

/** A declaration binds a name only after a keyword, or where a declarator or a pattern may end it. */
function mayBind({ type }: Piece, text: string, name: string): boolean {
  if (!/^(Export|Class|Function|Variable|TSInterface|TSTypeAlias)Declaration$/.test(type))
    return true;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const after = text.slice(at + name.length);
    if (/^[\w$]/.test(after)) continue;
    const before = text.slice(Math.max(0, at - 40), at);
    const isBinding = DECLARES.test(before) || (ENDS_BINDING.test(after) && LISTS.test(before));
    if (isBinding && !isInDocComment(text, at)) return true;
  }
  return false;
}

/** Splits a script or a component into its top-level statements. */
export function outline(file: string, text: string): Outline {
  const component = /\.(vue|svelte)$/.test(file) ? readComponent(text) : undefined;
  const pieces = split(component?.script ?? text, component?.dialect ?? dialectOf(file));
  const statements = pieces.map((piece): Statement => {
    const { start, end, parse } = piece;
    const own = text.slice(start, end);
    const facts = once(() => readStatement(parse(), start));
    return {
      start,
      text: own,
      isWiring: isWiring(piece, own),
      mayBind: (name) => mayBind(piece, own, name),
      facts,
      usesOfLocal: (local) => {
        const offsets = Array.from(placesOf(local, own), (offset) => start + offset);
        return facts().usesAt?.(offsets) ?? facts().uses();
      },
    };
  });

  const isModule = component || pieces.some(({ type }) => /^(Import|Export)/.test(type));
  const isCommonJs = !isModule || pieces.some(({ type }) => type === "TSExportAssignment");
  return {
    statements: component ? [component.asStatement(pieces), ...statements] : statements,
    sharesByStar: (name) => name !== "default",
    isPublic: () => true,
    // What CommonJS assigns to `module.exports` is both the module and its default export.
    pathsTo: (name) => {
      if (!isCommonJs) return [[name]];
      return name === "default" ? [[name], []] : [[name], ["default", name]];
    },
  };
}
