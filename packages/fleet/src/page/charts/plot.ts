import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import { DAY_MS } from "../../time.ts";
import { Markup } from "../markup.ts";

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

/** The size of a chart as wide as the page. */
export const WIDE = { width: 1080, height: 190, marginLeft: 44 };

/** Draws a chart as SVG. `description` is for those who cannot see it. */
export function draw(description: string, options: Plot.PlotOptions): Markup {
  const document = new DOMParser().parseFromString("<html></html>", "text/html");
  const chart = Plot.plot({ document, ariaLabel: description, ...options });
  chart.setAttribute("role", "img");
  return new Markup(chart.outerHTML);
}

/** An axis of whole numbers. */
export const countAxis = (ticks: number): Plot.ScaleOptions => ({
  grid: true,
  label: null,
  ticks,
  tickSize: 0,
  tickFormat: (count: number) => (Number.isInteger(count) ? count.toLocaleString("en") : ""),
});

/** Counts the points in each interval of a span. */
export function bars<T extends { time: number }>(
  points: T[],
  { interval }: Span,
  fill: string | ((point: T) => string),
): Plot.Markish {
  const x = { value: ({ time }: T) => new Date(time), interval: Plot.timeInterval(interval) };
  return Plot.rectY(points, Plot.binX<Plot.RectYOptions>({ y: "count" }, { x, fill }));
}
