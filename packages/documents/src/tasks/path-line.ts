import { anyOf } from "../patterns.ts";

/** The words that forbid a change. */
export const FORBIDS = anyOf(
  /(?:절대 ?)?(?:변경|수정|편집) ?(?:금지|불가|X\b|하지 ?(?:말 ?것|마세요|않음|않는다))/,
  /(?:절대 ?)?건드리지 ?(?:말 ?것|마세요|않음|않는다)|읽기 ?전용(?! ?(?!파일)[가-힣])/,
  /(?:do|must|should) ?not(?: be)? (?:chang|modif|touch|edit)\w*/,
  /(?:don['’]t|never|not to)(?: be)? (?:chang|modif|touch|edit)\w*/,
  // "Forbidden page" and "Read-only mode" name a feature.
  /(?:forbidden|off.limits|read.only)(?! (?!file|path|list|to |for |ref)[a-z])/,
);
/** Words that add nothing to a label: "do not change any of the following files". */
const FILLER =
  /\b(?:these|this|the|following|any|anything|everything|all|under|in|of|or|and|files?|paths?|list)\b|파일|목록|대상|경로|[개은는을를]|\P{L}/giu;
/** A line break, or the start of a second clause as in "Edit `a.ts`. Do not change `b.ts`." */
export const CLAUSE_BREAK = new RegExp(`\\n|(?:[.;] | / | \\()(?=(?:${FORBIDS.source}):? \`)`, "i");

const isFiller = (words: string): boolean => words.replace(FILLER, "") === "";

/** "Do not change" forbids a file. "Do not change the signature" only says how to change it. */
export function isProhibition(note: string): boolean {
  const words = note.replace(/[*_]+/g, " ");
  return FORBIDS.test(words) && isFiller(words.replace(FORBIDS, ""));
}

/** A code span, a link, an aside in brackets, or a word. */
const PIECE =
  /~~.*?~~|`{1,9}[^`]+`+|\[[^\]]{0,300}\]\([^)]{0,300}\)|(?<!\S)\([^()]*\)(?!\/)|[^\s,;`]+/g;
const JOINS_PATHS = /^(?:\(.*|and|or|및|[와과&·/*]+)$/;
/** The colon that ends a label, in bold or not. */
export const LABEL_END = /:(?:\*\*)?$/;
/** A name that can only be a file's. */
export const FILE_NAME =
  /^(?!e\.g|i\.e)[^\s=]*\.[a-z][a-z\d]*$|^(?:[A-Z][a-z]+file|LICENSE|README)$/;

function pathIn(piece: string, opensLine: boolean): string | undefined {
  const isCode = piece.startsWith("`");
  const path = piece
    .replace(/^\[`?([^\]`]*)`?\]\((.*)\)$/, (_, text, target) =>
      /[./]/.test(text) ? text : target,
    )
    .replace(/^`+ ?| ?`{1,9}$|^["']|["']$|^\*\*(?=\w)|(?<=\w)\*\*:?$/g, "")
    .replace(/(?::\d+(?:[-:~]\d+)?|::.*|(?<=\w)[.:])$/, "")
    .replace(/^\.\//, "");
  if (/^~~|^\(.*\)$|:\/\/|^n\/a$/i.test(path) || !/[\p{L}\d]/u.test(path)) return undefined;
  // Outside backticks, "and/or" in a sentence is no folder.
  const isFolder = path.includes("/") && (isCode || opensLine || /[/*]$/.test(path));
  const isPath =
    isFolder || FILE_NAME.test(path) || (isCode && /^\S+$|\.[a-z]+$/.test(path) && opensLine);
  return isPath ? path : undefined;
}

interface Line {
  paths: string[];
  /** The words before the first path. */
  lead: string;
  /** The paths in brackets after those words. */
  bracketed: string[];
  forbids: boolean;
  /** Whether it is about something in a file, as "the exports of `a.ts`" is. */
  isAboutPart: boolean;
}

/** What a file holds, where the rest of the file may still change. */
export const PART_OF_A_FILE = anyOf(
  /\b(?:API|signature|export|interface|behaviou?r|function|method)s?\b/,
  /시그니처|인터페이스|동작|함수/,
);

/** The files of a thing that is named in words, as in "DB schema (`db/schema.sql`)". */
function pathsInBrackets(words: string[]): string[] {
  const aside = words.find((word) => word.startsWith("(")) ?? "";
  const pieces = (aside.slice(1, -1).match(PIECE) ?? []).filter(
    (piece) => !JOINS_PATHS.test(piece),
  );
  const paths = pieces.flatMap((piece) => pathIn(piece, false) ?? []);
  const name = words.filter((word) => word !== aside).join(" ");
  return paths.length === pieces.length && !PART_OF_A_FILE.test(name) ? paths : [];
}

/** Reads `Label: path, path — remark`. What a remark names is not listed. */
export function readLine(source: string): Line {
  const pieces = source.replace(/^(?:[-*+] )?(?:\[[ xX]\] )?/, "").match(PIECE) ?? [];
  const paths: string[] = [];
  const lead: string[] = [];
  const remark: string[] = [];
  let inRemark = false;
  for (const [index, piece] of pieces.entries()) {
    // After "Do not change:", a bare name in backticks is a folder.
    const followsLabel = piece.startsWith("`") && lead.length < 10 && isProhibition(lead.join(" "));
    const path: string | undefined = inRemark
      ? undefined
      : pathIn(piece, index === 0 || followsLabel);
    if (path) paths.push(path);
    else (paths.length > 0 ? remark : lead).push(piece);
    inRemark ||= !path && paths.length > 0 && !JOINS_PATHS.test(piece);
  }
  const label = lead.filter((word) => !word.startsWith("(")).join(" ");
  const isPossessive = /^(?:의|['’]s)$/.test(remark[0] ?? "") && !/[/*]$/.test(paths.at(-1) ?? "");
  return {
    paths,
    lead: label,
    bracketed: pathsInBrackets(lead),
    forbids: [label, remark.join(" ")].some(isProhibition),
    isAboutPart: isPossessive || !(isFiller(label) || LABEL_END.test(label)),
  };
}
