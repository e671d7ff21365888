import { andMore, colour, counted, oneLine, painted } from "@anu/cli-kit";
import type { ChangedSymbol, Impact, Reference } from "@anu/impact-scanner";

const CHANGES = { removed: "removed", signature: "signature changed", body: "body changed" };
const MOST_POSSIBLE = 10;

function placeOf({ file, line }: Reference): string {
  return `${oneLine(file)}:${line}`;
}

function describeUsers(
  { changed_symbols, unmodified_references }: Impact,
  wasAsked: boolean,
): string[] {
  const places = new Map<string, string>();
  for (const reference of unmodified_references) {
    const key = `${reference.defined_in}:${reference.symbol}`;
    places.set(key, `${places.get(key) ?? ""}\n  ${placeOf(reference)}`);
  }
  return changed_symbols.flatMap(({ file, symbol, change }: ChangedSymbol) => {
    const users = places.get(`${file}:${symbol}`);
    const title = `${colour.bold(oneLine(symbol))} in ${oneLine(file)}`;
    return users ? [`${title}${wasAsked ? "" : ` (${CHANGES[change]})`}${users}`] : [];
  });
}

function describePossible({ possible_references: all }: Impact): string[] {
  const lines = all
    .slice(0, MOST_POSSIBLE)
    .map((each) => `  ${placeOf(each)}  ${oneLine(each.symbol)}: ${each.reason}`);
  lines.push(...andMore(all.length, MOST_POSSIBLE, "  "));
  return lines.length > 0 ? [["Possible uses, not counted:", ...lines].join("\n")] : [];
}

function describeGaps({ incomplete }: Impact): string[] {
  const lines = incomplete.map(
    ({ file, reason }) => `  ${oneLine(file ? `${file}: ${reason}` : reason, 400)}`,
  );
  return lines.length > 0 ? [["The scan is incomplete:", ...lines].join("\n")] : [];
}

function summarise(impact: Impact, wasAsked: boolean): string {
  const users = new Set(impact.unmodified_references.map(({ file }) => file)).size;
  const { length } = impact.changed_symbols;
  if (length === 0) return impact.complete ? "no export changed" : "could not tell what changed";
  const exports = counted(length, wasAsked ? "export" : "changed export");
  const files = counted(users, wasAsked ? "file" : "unchanged file");
  const advice = users > 0 && !wasAsked ? "; check that each use still holds" : "";
  return `${exports}, used by ${files}${advice}`;
}

/** Words a scan for a person, with the verdict last. `wasAsked` is for `--symbol`. */
export function describeImpact(impact: Impact, wasAsked = false): string {
  const verdict = painted(impact.gate_result);
  return [
    ...describeUsers(impact, wasAsked),
    ...describePossible(impact),
    ...describeGaps(impact),
    `Impact ${verdict}: ${summarise(impact, wasAsked)}.`,
  ].join("\n\n");
}
