import type { Batch } from "./channel.ts";

/** Drops the middle, since a message opens with what happened and closes with what to do. */
function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor((limit - 3) / 2);
  return `${text.slice(0, half)}\n…\n${text.slice(-half)}`.toWellFormed();
}

/** Words a batch in at most `limit` characters: whole if it fits, else titles, else task ids. */
export function batchText(batch: Batch, limit: number = Number.POSITIVE_INFINITY): string {
  const whole = batch.map(({ title, body }) => `${title}\n${body}`.trim()).join("\n\n");
  if (whole.length <= limit || batch.length === 1) return shorten(whole, limit);
  const heading = `${batch.length} ${batch[0].kind}s. Run \`anu status\` for the details.`;
  const titles = [heading, ...batch.map(({ title }) => title)].join("\n");
  if (titles.length <= limit) return titles;
  return shorten(`${heading}\n${batch.map(({ task_id }) => task_id).join(" ")}`, limit);
}
