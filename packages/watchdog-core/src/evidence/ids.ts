import escapeStringRegexp from "escape-string-regexp";

/** What shows that an id is only the head of a longer one. */
const JOINED_AFTER = /^(?:\w|[.+-]\d)/;

/** Gives a function that finds which of `ids` a text names exactly: `task-23` is not `task-238` or `task-23.1`. */
export function idFinder(ids: string[]): (text: string) => string[] {
  const known = new Set(ids);
  const lengths = [...new Set(ids.map(({ length }) => length))].sort((a, b) => b - a);
  // One pattern for every id would grow with the fleet; their openings are few.
  const openings = new Set(ids.map((id) => escapeStringRegexp(id.slice(0, 4))));
  const starts = new RegExp(`(?<!\\w|\\w[.+-](?=\\d))(?:${[...openings].join("|")})`, "g");
  return (text) =>
    [...text.matchAll(starts)].flatMap(({ index }) => {
      const length = lengths.find(
        (each) =>
          known.has(text.slice(index, index + each)) &&
          !JOINED_AFTER.test(text.slice(index + each, index + each + 2)),
      );
      return length ? text.slice(index, index + length) : [];
    });
}
