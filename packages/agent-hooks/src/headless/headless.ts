import type * as z from "zod";
import { parseFields } from "../protocols/payload.ts";

/** What a headless run said and cost. A figure that the client does not report is absent. */
export interface RunReport {
  /** The agent's last message. */
  text: string;
  /** Every token read or written, cached ones and those of subagents included. */
  tokens?: number;
  /** Why the run failed, in the client's words. */
  error?: string;
}

/** How to run one agent without a terminal. */
export interface Headless {
  /** The program and its arguments. The prompt goes to stdin. */
  command: readonly [string, ...string[]];
  /** Further arguments that keep it from starting subagents. */
  withoutSubagents: readonly string[];
  /** Reads the run's stdout. Gives `undefined` when that is not this client's format. */
  readReport(stdout: string): RunReport | undefined;
}

/** The value of `json`, if it is JSON of the given shape. */
export function parseAs<T>(json: string, schema: z.ZodType<T>): T | undefined {
  return schema.safeParse(parseFields(json)).data;
}

/** The sum of some counts, or `undefined` when there are none. */
export function total(counts: number[]): number | undefined {
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
}
