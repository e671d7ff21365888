import type { Moment } from "../../status/timeline.ts";
import { localTime } from "../../time.ts";
import { activityChart, FAMILIES, lanesChart } from "../charts/history.ts";
import { spanOf } from "../charts/plot.ts";
import type { Facts } from "../facts.ts";
import {
  type Content,
  figure,
  html,
  type Markup,
  placeholder,
  section,
  taskLink,
} from "../markup.ts";

const LANES = 14;
/** The list stops here, so that the page stays quick to open. The charts count every event. */
const LISTED = 20_000;

const LEGEND = {
  task: "Dispatch, exit",
  hook: "Hook",
  gates: "Gate run",
  report: "Callback, CI result",
  alarm: "Alarm, notice, escalation",
};

/** How much happened when, and what happened to the latest tasks. */
export function activitySection({ timeline, status }: Facts): Content {
  const now = Date.parse(status.generated_at);
  const points = timeline.flatMap(({ recorded_at, kind, task_id }) =>
    recorded_at ? { time: Date.parse(recorded_at), family: FAMILIES[kind], task_id } : [],
  );
  if (points.length === 0) return false;
  const span = spanOf(
    points.map(({ time }) => time),
    now,
  );
  const taskIds = new Set(points.toReversed().flatMap(({ task_id }) => task_id ?? []));
  const latest = [...taskIds].slice(0, LANES);
  const legend = Object.entries(LEGEND).map(
    ([family, text]) => html`<span class="key ${family}">${text}</span>`,
  );
  const lanes =
    latest.length > 0 && html`<h3>The latest tasks</h3>${lanesChart(points, latest, now)}`;
  return section(
    "Activity",
    `events per ${span.interval}`,
    html`<div class="panel wide"><p class="legend">${legend}</p>${activityChart(points, span)}${lanes}</div>`,
  );
}

function entry({ recorded_at, kind, task_id, id, summary, details }: Moment): Markup {
  const hit = (kind === "hook" || kind === "gates") && html` <small>${id}</small>`;
  const more = details.length > 0 && html`<pre>${details.join("\n")}</pre>`;
  return html`<li><time>${localTime(recorded_at).slice(11)}</time><span class="key ${FAMILIES[kind]}">${kind}</span><span>${taskLink(task_id)}</span><div>${summary}${hit}${more}</div></li>`;
}

/** Every event, by day and newest first. */
export function timelineSection({ timeline }: Facts): Markup {
  const days = new Map<string, Moment[]>();
  for (const moment of timeline.slice(-LISTED).reverse()) {
    const day = localTime(moment.recorded_at).slice(0, 10);
    const moments = days.get(day) ?? [];
    moments.push(moment);
    days.set(day, moments);
  }
  const list = Array.from(
    days,
    ([day, moments], index) =>
      html`<details class="day" ${index < 2 && "open"}><summary>${day} <small>${figure(moments.length)}</small></summary><ol>${moments.map(entry)}</ol></details>`,
  );
  const shown = timeline.length > LISTED ? `the latest ${figure(LISTED)} of ` : "";
  const body =
    list.length > 0
      ? html`<input type="search" aria-label="Filter the timeline" placeholder="Filter by task, rule or command"><div class="panel flush log">${list}</div>`
      : placeholder("Nothing has happened yet.");
  const remark = list.length > 0 && `${shown}${figure(timeline.length)} in all`;
  return html`<div id="timeline">${section("Timeline", remark, body)}</div>`;
}
