import { andMore, colour, counted, oneLine, painted } from "@anu/cli-kit";
import type { ChangedSymbol, Impact, Reference } from "@anu/impact-scanner";

const CHANGES = { removed: "removed", signature: "signature changed", body: "body changed" };
const MOST_POSSIBLE = 10;

function placeOf({ file, line }: Reference): string {
  return `${oneLine(file)}:${line}`;
}

function keyOf({ file, defined_in, symbol }: Reference): string {
  return [file, defined_in, symbol].join("\0");
}

function describeUsers(
  { changed_symbols, unmodified_references, broken_references }: Impact,
  wasAsked: boolean,
): string[] {
  const reasons = new Map(broken_references.map((each) => [keyOf(each), each.reason]));
  const places = new Map<string, string>();
  for (const reference of unmodified_references) {
    const reason = reasons.get(keyOf(reference));
    const line = reason ? `${placeOf(reference)}  ${oneLine(reason)}` : placeOf(reference);
    const key = `${reference.defined_in}:${reference.symbol}`;
    places.set(key, `${places.get(key) ?? ""}\n  ${line}`);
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

function countFiles(references: Reference[]): number {
  return new Set(references.map(({ file }) => file)).size;
}

function summarise(impact: Impact, wasAsked: boolean): string {
  const { length } = impact.changed_symbols;
  if (length === 0) return impact.complete ? "no export changed" : "could not tell what changed";
  const users = countFiles(impact.unmodified_references);
  if (wasAsked) return `${counted(length, "export")}, used by ${counted(users, "file")}`;
  const exports = counted(length, "changed export");
  const broken = countFiles(impact.broken_references);
  if (broken > 0) return `${exports}, used by ${counted(users, "file")}; ${broken} must be updated`;
  const advice = users > 0 ? "; check that each use still holds" : "";
  return `${exports}, used by ${counted(users, "unchanged file")}${advice}`;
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
