import { once, type Statement } from "../../facts.ts";
import type { Outline, Outliner } from "../../language.ts";
import { type Grammar, loadGrammar } from "../grammar.ts";
import { readStatement } from "./statements.ts";
import { findTopLevel } from "./top-level.ts";

const HEADS = /^(async|def|class)\b[^(:[]*[^\s(:[]/gm;
/** Checking a file costs as much as parsing it, which is only worth saving on a long one. */
const SKIM_FROM_LENGTH = 4000;

/** The names in `__all__`, if the file has one and spells it out. */
function listedNames(statements: Statement[]): Set<string> | undefined {
  const lists = statements
    .filter(({ text }) => text.startsWith("__all__"))
    .map(({ text }) => text.replace(/#.*/g, ""));
  const isSpelled = (text: string): boolean =>
    /^[^=(]*[=(][\s,[\]()+]*$/.test(text.replace(/["']\S*?["']/g, ""));
  if (lists.length === 0 || !lists.every(isSpelled)) return undefined;
  return new Set(lists.join().match(/(?<=["'])[^\s"',]+(?=["'])/g));
}

function maySupply(text: string, name: string): boolean {
  if (/\b(globals|locals|vars)\(\)(\.update\(|\[)/.test(text)) return true;
  const isQuoted = text.includes(`"${name}"`) || text.includes(`'${name}'`);
  return isQuoted && /^def __getattr__\b/m.test(text);
}

function outline(grammar: Grammar, file: string, text: string, maySkim = false): Outline {
  const skimmed = maySkim && text.length >= SKIM_FROM_LENGTH ? findTopLevel(text) : undefined;
  const statements = (skimmed ?? grammar.split(text)).map((span): Statement => {
    const own = text.slice(span.start, span.end);
    const isDefinition = /^(@|(def|class|async)\b)/.test(own);
    const isWiring = !isDefinition && /\bimport\b/.test(own);
    const mayBind = (name: string): boolean =>
      !isDefinition || !!own.match(HEADS)?.some((head) => head.endsWith(name));
    const facts = once(() => readStatement(grammar.parse(text, span)));
    return { start: span.start, text: own, isWiring, mayBind, facts };
  });
  const listed = listedNames(statements);
  const sharesByStar = (name: string): boolean => listed?.has(name) ?? !name.startsWith("_");
  const imported = once(() => {
    const imports = statements.flatMap((each) => (each.isWiring ? each.facts().imports : []));
    return new Set(imports.map(({ local }) => local));
  });
  // An import is the file's own business, unless it is listed or in a package's front file.
  const passesOn = listed !== undefined || /(^|\/)__init__\.pyi?$/.test(file);
  return {
    statements,
    sharesByStar,
    isPublic: (name) => sharesByStar(name) && (passesOn || !imported().has(name)),
    exportsAll: !passesOn,
    maySupply: (name) => maySupply(text, name),
    pathsTo: (name) => [[name]],
  };
}

/** Gives the function that splits a Python file into its top-level statements. */
export async function loadOutliner(): Promise<Outliner> {
  const grammar = await loadGrammar("python");
  return (file, text, maySkim) => outline(grammar, file, text, maySkim);
}
