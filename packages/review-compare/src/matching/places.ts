/** A file that a finding points at, with its first and last line if it gives them. */
export interface Place {
  path: string;
  lines?: [number, number];
}

/** How two findings' places relate. It is `unknown` unless both give one. */
export type Nearness =
  "same_lines" | "same_file" | "nearby" | "far_apart" | "other_files" | "unknown";

// Without a list, `user.name` would be a file.
const EXTENSIONS =
  "[cm]?[jt]sx?|vue|svelte|py|rb|erb|go|rs|java|kts?|scala|swift|dart|php|cs|cc|cpp|hpp|[ch]|exs?|sql|sh|s?css|html|jsp|xml|json|ya?ml|toml|properties|gradle|tf|proto|md";
const PLACE = new RegExp(
  String.raw`(?<![\w./@-])([\w./@-]+\.(?:${EXTENSIONS}))(?![\w(]|\.\w)(?:(?::L?|#L|,? \(?(?:L|lines? ))(\d+)(?: ?[-~–] ?L?(\d+))?(?::\d+)?)?`,
  "g",
);

/** Lines this close are the same place: reviewers cite a statement by different lines of it. */
const NEAR_LINES = 3;
const FAR_LINES = 40;
const MOST_PLACES = 12;

function placesIn(text: string): Place[] {
  return [...text.matchAll(PLACE)]
    .slice(0, MOST_PLACES)
    .map(([, path = "", first, last = first]) => ({
      path: `/${path.replace(/^.*\.\/|^\//, "").toLowerCase()}`,
      lines: first ? [Number(first), Number(last)] : undefined,
    }));
}

/** Splits a finding into the files that it points at and the words that are left. */
export function readPlaces(location: string, summary: string): { places: Place[]; text: string } {
  const whole = `${location.replaceAll("\\", "/")}\n${summary}`;
  return { places: placesIn(whole), text: whole.replace(PLACE, " ") };
}

function relate(a: Place, b: Place): Nearness {
  if (!a.path.endsWith(b.path) && !b.path.endsWith(a.path)) return "other_files";
  if (!a.lines || !b.lines) return "same_file";
  const gap = Math.max(a.lines[0] - b.lines[1], b.lines[0] - a.lines[1]);
  if (gap <= NEAR_LINES) return "same_lines";
  return gap > FAR_LINES ? "far_apart" : "nearby";
}

const CLOSEST_FIRST: Nearness[] = ["same_lines", "same_file", "nearby", "far_apart", "other_files"];

/** How close the closest of two findings' places are. */
export function nearness(ours: readonly Place[], theirs: readonly Place[]): Nearness {
  let closest = CLOSEST_FIRST.length;
  for (const a of ours) {
    for (const b of theirs) closest = Math.min(closest, CLOSEST_FIRST.indexOf(relate(a, b)));
  }
  return CLOSEST_FIRST[closest] ?? "unknown";
}
