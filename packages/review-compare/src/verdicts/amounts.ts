const TOKEN_UNITS: Record<string, number> = { k: 1e3, m: 1e6, 천: 1e3, 만: 1e4 };
const AMOUNT = /^(\d+(?:[,. ']\d{3})*?)(?:[.,](\d+))? ?([km천만])?$/;

/** Text in brackets, which may hold brackets of its own, or after a comma or a dash. */
const REMARK = /\((?:[^()]|\([^()]*\))*\)|(?:,| [—–]) .*/g;

function readAmount(text: string): number {
  if (/^\d{1,3}(?:[,. ']\d{3})+$/.test(text)) return Number(text.replace(/\D/g, ""));
  const [, whole = "", fraction = "0", unit = ""] = AMOUNT.exec(text) ?? [];
  // The comma of `1,250k` sets off thousands, and that of `1,2M` a fraction.
  const isGrouped = /,\d{3} ?\D$/.test(text);
  const digits = `${whole.replace(/\D/g, "")}${isGrouped ? "" : "."}${fraction}`;
  return whole ? Number(digits) * (TOKEN_UNITS[unit] ?? 1) : Number.NaN;
}

/** Reads `~85k`, `85,000`, `1.2M` or a sum of such. Anything else, such as a range, is unknown. */
export function readTokens(text: string): number | undefined {
  const total = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(REMARK, "")
    .replace(/^.*=|(?<![\dkm])[~≈∼]|about|approx\w*\.?|around|total|tokens?|약|총|토큰/g, "");
  const sum = total.split("+").reduce((soFar, part) => soFar + readAmount(part.trim()), 0);
  return sum > 0 ? Math.round(sum) : undefined;
}

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, 시: 3600, 분: 60, 초: 1 };

/** Reads `6m 10s`, `2 min` or `2분 30초` as seconds. */
export function readDuration(text: string): number | undefined {
  const parts = [
    ...text
      .toLowerCase()
      .replace(/\(.*\)/, "")
      .matchAll(/(\d+(?:\.\d+)?) ?(?!ms)([hms시분초])/g),
  ];
  if (parts.length === 0) return undefined;
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (SECONDS[unit] ?? 0), 0);
}

/** Reads a date that starts with its year, as ISO text in UTC. Other orders are ambiguous. */
export function readTime(text: string): string | undefined {
  const [, date, time = "00:00", zone = "Z"] =
    /(\d{4}[-/.]\d\d[-/.]\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(KST|[+-]\d\d:?\d\d)?)?/i.exec(
      text,
    ) ?? [];
  const moment = new Date(`${date?.replace(/\D/g, "-")}T${time}${zone.replace(/KST/i, "+09:00")}`);
  return Number.isNaN(moment.getTime()) ? undefined : moment.toISOString();
}
