import type { Block } from "@anu/documents";

/** The text of a finding's fields. One that the file does not give is empty. */
export interface Row {
  id: string;
  agent: string;
  location: string;
  summary: string;
}

/** A table's text, with the line that it starts on. */
export interface Grid {
  line: number;
  header: string[];
  rows: string[][];
}

/** Each field's headers, the likeliest first. */
const HEADERS: Record<keyof Row, string[]> = {
  id: ["id", "findingid", "#", "no", "번호"],
  agent: ["agent", "agents", "에이전트", "reviewer", "리뷰어"],
  location: ["location", "위치", "file", "파일", "fileline", "path", "where"],
  summary: [
    ...["summary", "요지", "요약", "description", "내용", "설명", "finding", "problem", "문제"],
    ...["issue", "이슈", "title", "message", "details"],
  ],
};

/** Text that stands for "none": dashes, dots, or a word that says so, perhaps with a remark. */
const NONE =
  /^[^\p{L}\d]*(?:(?:none(?: found| identified)?|n\/a|nothing(?: found| to report)?|0건?|no (?:blockers?|blocking issues?|advisor(?:y|ies))(?: [a-z]+){0,4}|no (?:findings?|issues?)(?: found| identified)?|(?:해당|특이|발견된?|지적|차단|신규|추가|블로커|권고|사항|항목|이슈|blockers?|advisor(?:y|ies)| )*없(?:음|습니다))(?:[^\p{L}\d]*| ?\(.*\)\.?| [—–-] .*|\. .*))?$/iu;

/** Trims a field, and empties one that stands for "none". */
export function filled(text = ""): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return NONE.test(line) ? "" : line;
}

/** The tables among `blocks`. Rows that prose has cut off from their header go on under it. */
export function readGrids(blocks: readonly Block[]): Grid[] {
  const grids: Grid[] = [];
  for (const block of blocks) {
    if (block.kind === "table") {
      const [header = [], ...rows] = [block.header, ...block.rows].map((row) =>
        row.map(({ text }) => text),
      );
      grids.push({ line: block.line, header, rows });
    } else if (block.kind === "paragraph") {
      for (const [, inner = ""] of block.text.matchAll(/^\|(.*\|.*?)\|? *$/gm)) {
        const cells = inner.split("|").map((cell) => cell.trim());
        const open = columnOf(cells, "summary") < 0 ? grids.at(-1) : undefined;
        if (open) open.rows.push(cells);
        else grids.push({ line: block.line, header: cells, rows: [] });
      }
    }
  }
  return grids;
}

/** Which column holds a field, or -1. A header may name it twice, as in `위치 (Location)`. */
export function columnOf(header: readonly string[], field: keyof Row): number {
  const names = header.map((cell) =>
    cell
      .toLowerCase()
      .split(/[(/]/)
      .map((name) => name.replace(/[^\p{L}#]/gu, "")),
  );
  const columns = HEADERS[field].map((wanted) => names.findIndex((each) => each.includes(wanted)));
  return columns.find((column) => column >= 0) ?? -1;
}

/** A table's findings. */
export function readTableRows({ header, rows, line }: Grid, file: string): Row[] {
  const [id, agent, location, summary] = (["id", "agent", "location", "summary"] as const).map(
    (field) => columnOf(header, field),
  );
  // A table with none of the three is something else, such as a count for each agent.
  const isOfFindings = id !== -1 || location !== -1;
  if (summary === -1 && isOfFindings && rows.flat().some((cell) => filled(cell))) {
    throw new Error(`${file}:${line + 1}: no column holds the findings; head one Summary or 요지`);
  }
  return rows
    .map((row) => {
      const cell = (column = -1): string => filled(row[column]);
      // In a row that is a cell short, the summary sits one column early.
      const isShort = cell(id) !== "" && row[summary ?? -1] === "";
      const text = cell(summary) || (isShort ? cell(location) || cell(agent) : "");
      return { id: cell(id), agent: cell(agent), location: cell(location), summary: text };
    })
    .filter((row) => row.summary !== "" && columnOf([row.summary], "summary") < 0);
}

/** An id that opens a line: `REV-001`, `[B1]`, `SEC A-2~A-5`. */
const OPENING_ID =
  /^[^\p{L}\d]{0,4}?\[?(?!(?:UTF|SHA|ISO|RFC|CVE|CWE)-)((?:[A-Z]{2,6} )?(?:[A-Z]{1,8}(?:-[A-Z]{1,8})*-[A-Z]{0,4}|[AB])\d+[a-z]?(?:~[A-Z-]*\d+)?)\]?(?=[\s:.)]|$)[\s:.)—–-]*/u;
const OPENING_AGENT = /^[([]([a-z][a-z\d]*(?:-[a-z\d]+)*)[)\]][\s:—–-]+/;

/** A finding written as a line of text, such as `REV-001 (security): src/db.ts:4 builds SQL by hand`. */
export function readLineRow(text: string): Row {
  const rest = text.replace(OPENING_ID, "");
  return {
    id: OPENING_ID.exec(text)?.[1] ?? "",
    agent: OPENING_AGENT.exec(rest)?.[1] ?? "",
    location: "",
    summary: filled(rest.replace(OPENING_AGENT, "")),
  };
}
