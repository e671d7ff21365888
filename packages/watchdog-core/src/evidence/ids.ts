/** Gives a function that finds which of `ids` a text names exactly: `task-23` is not `task-238` or `task-23.1`. */
export function idFinder(ids: string[]): (text: string) => string[] {
  const known = new Set(ids);
  // One pattern for every id would grow with the fleet; their openings are few.
  const openings = new Set(ids.map((id) => id.slice(0, 4).replace(/[^\w]/g, "\\$&")));
  const words = new RegExp(
    `(?<!\\w|\\w[.+-](?=\\d))(?=((?:${[...openings].join("|")})[\\w.+\\u00a1-\\ud7ff-]{0,120}))`,
    "g",
  );
  const longestIdIn = (word: string): string | undefined => {
    for (let end = word.length; end > 0; end--) {
      const id = word.slice(0, end);
      if (known.has(id) && !/^(?:\w|[.+-]\d)/.test(word.slice(end))) return id;
    }
    return undefined;
  };
  return (text) => [...text.matchAll(words)].flatMap(([, word = ""]) => longestIdIn(word) ?? []);
}
