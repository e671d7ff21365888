import * as z from "zod";
import { type Headless, parseAs, total } from "./headless.ts";

const model = z.object({ tokens: z.object({ total: z.number() }) });
const output = z
  .object({
    session_id: z.string(),
    response: z.string().default(""),
    stats: z.object({ models: z.record(z.string(), model) }).optional(),
    error: z.object({ message: z.string() }).optional(),
  })
  .refine(({ stats, error }) => stats ?? error);

/** Gemini CLI, which is headless when stdin is no terminal. No argument stops its subagents. */
export const gemini: Headless = {
  command: ["gemini", "--output-format", "json"],
  withoutSubagents: [],
  readReport(stdout) {
    const run = parseAs(stdout, output);
    if (!run) return undefined;
    const tokens = total(Object.values(run.stats?.models ?? {}).map(({ tokens }) => tokens.total));
    return { text: run.response, tokens, error: run.error?.message };
  },
};
