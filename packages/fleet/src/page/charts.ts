import type { Scorecard } from "@anu/review-compare";
import { wilsonInterval } from "@anu/workspace";
import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import type { Hit } from "../audit/hits.ts";
import { RATE_LIMIT } from "../promotion/evidence.ts";
import type { Moment } from "../status/timeline.ts";
import { DAY_MS } from "../time.ts";
import { Markup } from "./markup.ts";

/** The stretch of time that a chart covers, and the width of one bar in it. */
export interface Span {
  domain: [Date, Date];
  interval: "hour" | "day" | "week" | "month";
}

const BARS = [
  { interval: "hour", ms: DAY_MS / 24 },
  { interval: "day", ms: DAY_MS },
  { interval: "week", ms: 7 * DAY_MS },
] as const;

/** The span that holds `times` and the present, in at most about a hundred bars. */
export function spanOf(times: number[], now: number): Span {
  const first = times.reduce((least, time) => Math.min(time || now, least), now - DAY_MS / 2);
  const interval = BARS.find(({ ms }) => now - first <= 100 * ms)?.interval ?? "month";
  const steps = Plot.timeInterval(interval);
  return {
    domain: [steps.floor(new Date(first)), steps.offset(steps.floor(new Date(now)))],
    interval,
  };
}

/** The colour of each kind of event is the style sheet's variable of this name. */
export const FAMILIES: Record<Moment["kind"], string> = {
  dispatch: "task",
  exit: "task",
  recovery: "task",
  hook: "hook",
  approval: "hook",
  mode: "hook",
  gates: "gates",
  callback: "report",
  watch: "report",
  alarm: "alarm",
  notice: "alarm",
  escalation: "alarm",
  crash: "alarm",
};

/** An event as the charts take it. */
export interface Point {
  time: number;
  family: string;
  task_id: string | null;
}

const paint = ({ family }: Point): string => `var(--${family})`;
const WIDE = 1080;
const CARD = {
  width: 320,
  height: 96,
  marginLeft: 42,
  marginRight: 12,
  marginTop: 10,
  marginBottom: 20,
};

function draw(description: string, options: Plot.PlotOptions): Markup {
  const document = new DOMParser().parseFromString("<html></html>", "text/html");
  const chart = Plot.plot({ document, ariaLabel: description, ...options });
  chart.setAttribute("role", "img");
  return new Markup(chart.outerHTML);
}

const countAxis = (ticks: number): Plot.ScaleOptions => ({
  grid: true,
  label: null,
  ticks,
  tickSize: 0,
  tickFormat: (count: number) => (Number.isInteger(count) ? count.toLocaleString("en") : ""),
});

const timeAxis = ({ domain }: Pick<Span, "domain">, ticks: number): Plot.ScaleOptions => ({
  type: "time",
  domain,
  ticks,
  label: null,
});

function bars<T extends { time: number }>(
  points: T[],
  { interval }: Span,
  fill: string | ((point: T) => string),
): Plot.Markish {
  const x = { value: ({ time }: T) => new Date(time), interval: Plot.timeInterval(interval) };
  return Plot.rectY(points, Plot.binX<Plot.RectYOptions>({ y: "count" }, { x, fill }));
}

/** How much happened when. */
export function activityChart(points: Point[], span: Span): Markup {
  const stacked = points.toSorted((a, b) => b.family.localeCompare(a.family));
  return draw("Events over time", {
    ...{ width: WIDE, height: 190, marginLeft: 44 },
    x: timeAxis(span, 10),
    y: countAxis(4),
    marks: [bars(stacked, span, paint), Plot.ruleY([0], { strokeOpacity: 0.3 })],
  });
}

/** One lane for each of `taskIds`, with a dot for each of its events. */
export function lanesChart(points: Point[], taskIds: string[], now: number): Markup {
  const lanes = new Map(taskIds.map((id, lane) => [id, lane]));
  const own = points.flatMap((point) => {
    const lane = lanes.get(point.task_id ?? "");
    return lane === undefined ? [] : { ...point, lane };
  });
  const first = own.reduce((least, { time }) => Math.min(least, time), now - 60_000);
  // Dots that would cover each other are drawn once.
  const place = ({ time, lane, family }: (typeof own)[number]): string =>
    [lane, family, Math.round(((time - first) / (now - first)) * 200)].join();
  const dots = [...new Map(own.map((point) => [place(point), point])).values()];
  const isRoutine = ({ family }: Point): boolean => family === "hook";
  const nameOf = (lane: number): string => (taskIds[lane] ?? "").replace(/^(.{17}).{2,}$/su, "$1…");
  return draw("The events of the latest tasks", {
    ...{
      width: WIDE,
      height: 44 + 24 * taskIds.length,
      marginLeft: 130,
      marginTop: 4,
      marginBottom: 40,
    },
    x: { ...timeAxis({ domain: [new Date(first), new Date(now)] }, 10), grid: true, inset: 10 },
    y: { type: "point", domain: [...lanes.values()], tickFormat: nameOf, tickSize: 0, label: null },
    r: { type: "identity" },
    marks: [
      Plot.ruleY(
        dots,
        Plot.groupY(
          { x1: "min", x2: "max" },
          { y: "lane", x: "time", strokeWidth: 10, strokeOpacity: 0.15, strokeLinecap: "round" },
        ),
      ),
      Plot.dot(dots, {
        x: "time",
        y: "lane",
        fill: paint,
        r: (point: Point) => (isRoutine(point) ? 2.5 : 5),
      }),
    ],
  });
}

const timed = (hits: Hit[]): (Hit & { time: number })[] =>
  hits.map((hit) => ({ ...hit, time: Date.parse(hit.recorded_at) })).filter(({ time }) => time);

const DATE_FORMATS = { hour: "%a %H:%M", day: "%b %-d", week: "%b %-d", month: "%b %Y" };

/** A card has room for three dates, and none at its edges. */
function cardAxis({ domain, interval }: Span): Plot.ScaleOptions {
  const [from, to] = domain;
  const ticks = [0.15, 0.5, 0.85].map((share) =>
    Plot.timeInterval(interval).floor(new Date(+from + share * (+to - +from))),
  );
  return { type: "time", domain, ticks, tickFormat: DATE_FORMATS[interval], label: null };
}

/** How often a rule or a gate hit. */
export function hitsChart(hits: Hit[], span: Span): Markup {
  const fill = `var(--${hits[0]?.kind === "gate" ? "gates" : "hook"})`;
  return draw("Hits over time", {
    ...CARD,
    x: cardAxis(span),
    y: countAxis(2),
    marks: [bars(timed(hits), span, fill)],
  });
}

/** The false-positive rate of all hits up to each moment, in its interval, against the limit. */
export function rateChart(hits: Hit[], span: Span): Markup {
  const labelled = timed(hits.filter(({ label }) => label)).sort((a, b) => a.time - b.time);
  let wrong = 0;
  const steps = labelled.map(({ time, label }, index) => {
    if (label === "wrong") wrong++;
    const [low, high] = wilsonInterval(wrong, index + 1);
    return { time, rate: wrong / (index + 1), low, high };
  });
  const line = [...steps, ...steps.slice(-1).map((last) => ({ ...last, time: +span.domain[1] }))];
  const along = { x: "time", curve: "step-after" } as const;
  return draw("The false-positive rate over time", {
    ...CARD,
    x: cardAxis(span),
    // The root spreads out the low rates, where a promotion is decided.
    y: {
      type: "sqrt",
      domain: [0, 1],
      ticks: [0, RATE_LIMIT, 0.5, 1],
      tickFormat: ".0%",
      tickSize: 0,
      label: null,
    },
    marks: [
      Plot.areaY(line, { ...along, y1: "low", y2: "high", fill: "var(--task)", fillOpacity: 0.18 }),
      Plot.ruleY([RATE_LIMIT], { stroke: "var(--alarm)", strokeDasharray: "3 3" }),
      Plot.lineY(line, { ...along, y: "rate", stroke: "var(--text)" }),
    ],
  });
}

/** Each issue's lift, against the pooled lift and its interval. */
export function liftChart({ entries, lift, lift_interval }: Scorecard): Markup {
  const points = entries.map((entry) => ({ ...entry, time: new Date(entry.reviewed_at) }));
  const colour = "var(--report)";
  return draw("The harness's lift over time", {
    ...{ width: WIDE, height: 190, marginLeft: 44 },
    x: { type: "time", label: null, inset: 40, ticks: 8 },
    y: { domain: [0, 1], grid: true, ticks: 4, tickFormat: ".0%", tickSize: 0, label: null },
    marks: [
      Plot.rectY(lift_interval ? [lift_interval] : [], {
        y1: "0",
        y2: "1",
        fill: colour,
        fillOpacity: 0.12,
      }),
      Plot.ruleY([lift], { stroke: colour }),
      Plot.dot(points, { x: "time", y: "lift", r: 5, fill: colour }),
      Plot.text(points.slice(-12), { x: "time", y: "lift", text: "issue", dy: -12 }),
    ],
  });
}
