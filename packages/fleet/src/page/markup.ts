import { maskSecrets } from "@anu/workspace";
import { escapeUTF8 } from "entities/escape";

/** HTML that is safe to put into a page as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

/** What a template takes. All but `Markup` is text. */
export type Content = Markup | string | number | false | null | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  // Records of other tools, and older ones, may hold secrets.
  const text = typeof content === "string" ? maskSecrets(content) : String(content);
  // These could make a command read as another one.
  return escapeUTF8(text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD"));
}

/** A template in which every value is escaped. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(""));
}

/** A titled part of the page, with a remark beside the title. */
export function section(title: string, remark: Content, body: Content): Markup {
  return html`<section><h2>${title} <small>${remark}</small></h2>${body}</section>`;
}

/** What stands in for a part that has nothing to show. */
export function placeholder(text: Content): Markup {
  return html`<p class="panel empty">${text}</p>`;
}

/** A table in a panel. Rows past `open` are folded away. */
export function table(head: string[], rows: Content[][], open = 12): Markup {
  const grid = (part: Content[][]): Markup =>
    html`<table><thead><tr>${head.map((title) => html`<th>${title}</th>`)}</tr></thead><tbody>${part.map(
      (row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`,
    )}</tbody></table>`;
  return html`<div class="panel flush">${grid(rows.slice(0, open))}${folded(rows.slice(open), grid)}</div>`;
}

/** The rest of a list, behind a line that opens it. */
export function folded<T>(rest: T[], show: (rest: T[]) => Content): Content {
  return (
    rest.length > 0 &&
    html`<details class="more"><summary>${figure(rest.length)} more</summary>${show(rest)}</details>`
  );
}

/** How a state should feel. */
export type Tone = "bad" | "warn" | "good" | "busy" | "plain";

/** A state in a coloured pill. */
export function badge(text: string, tone: Tone = "plain"): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** A count with its thousands set apart. */
export function figure(count: number): string {
  return count.toLocaleString("en");
}

/** A task's id, which narrows the timeline to that task. */
export function taskLink(taskId: string | null): Content {
  return taskId !== null && html`<a class="task" href="#timeline">${taskId}</a>`;
}
