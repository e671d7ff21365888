/** Rewrites what people and other tools write into a spelling that `Date` reads the same way. */
const RESPELLINGS: [RegExp, string][] = [
  [/^(\d{4})(\d\d)(\d\d)[T_-]?(\d\d)(\d\d)(\d\d)/, "$1-$2-$3T$4:$5:$6"],
  // `Date` takes a bare date, and no other time without a zone, for UTC.
  [/^\d{4}-\d\d-\d\d$/, "$&T00:00"],
  [/(:\d\d),(?=\d)/, "$1."],
  [/(T[\d:.]+) ?([+-]\d\d)$/, "$1$2:00"],
  [/(T[\d:.]+) (?=\S)/, "$1"],
  [/KST/, "+0900"],
  [/(T[\d:.]+)(?:UTC|GMT)$/, "$1Z"],
];

/** `Date` finds a date in nearly any text, and guesses whether 03/05 is in March or in May. */
const UNAMBIGUOUS = /^\d{4}[-/.] ?\d\d?[-/.] ?\d|^(?=.*\b\d{4}\b)(?=.*\d:\d\d).*[a-z]{3} /i;

/** A recorded time in milliseconds: text, where no zone means local, or Unix seconds or milliseconds. */
export function parseTime(time: string | number | undefined): number | undefined {
  const written = String(time).trim();
  if (/^\d{10}(\.\d+)?$/.test(written)) return Number(written) * 1000;
  if (/^\d{13}(\.\d+)?$/.test(written)) return Number(written);
  const text = RESPELLINGS.reduce((each, [from, to]) => each.replace(from, to), written);
  return (UNAMBIGUOUS.test(text) && Date.parse(text)) || undefined;
}
