import { ownCodeOf } from "./reach.ts";
import type { SourceTest } from "./source-file.ts";

function linesOf(test: SourceTest): string[] {
  const { text, lineAt } = test.source;
  const all = text.split("\n");
  const helpers = ownCodeOf(test).filter(
    ({ start, end }) => end <= test.node.start || start >= test.node.end,
  );
  const lines = [test.node, ...helpers].flatMap(({ start, end }) =>
    all.slice(lineAt(start) - 1, lineAt(end - 1)),
  );
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** The lines of a test and its helpers that only the old form has, and those that only the new has. */
export function changedLines(
  old: SourceTest,
  now: SourceTest,
): { before: string[]; after: string[] } {
  const after = linesOf(now);
  const before: string[] = [];
  for (const line of linesOf(old)) {
    const index = after.indexOf(line);
    if (index < 0) before.push(line);
    else after.splice(index, 1);
  }
  return { before, after };
}
