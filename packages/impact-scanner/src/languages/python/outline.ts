import { once, type Statement } from "../../facts.ts";
import type { Outline, ParseFailure } from "../../language.ts";
import { readStatement } from "./statements.ts";
import { loadSplitter, type Piece } from "./syntax.ts";

const HEADS = /^(async|def|class)\b[^(:[]*[^\s(:[]/gm;
const splitter = once(loadSplitter);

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

function outline(file: string, text: string, pieces: Piece[]): Outline {
  const statements = pieces.map(({ start, end, parse }): Statement => {
    const own = text.slice(start, end);
    const isDefinition = /^(@|(def|class|async)\b)/.test(own);
    const isWiring = !isDefinition && /\bimport\b/.test(own);
    const mayBind = (name: string): boolean =>
      !isDefinition || !!own.match(HEADS)?.some((head) => head.endsWith(name));
    return { start, text: own, isWiring, mayBind, facts: once(() => readStatement(parse())) };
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
    pathsTo: (name) => [[name]],
  };
}

/** Gives the function that splits a Python file into its top-level statements. */
export async function loadOutliner(): Promise<
  (file: string, text: string) => Outline | ParseFailure
> {
  const split = await splitter();
  return (file, text) => {
    const pieces = split(text);
    return Array.isArray(pieces) ? outline(file, text, pieces) : pieces;
  };
}
