import * as z from "zod";
import { type Headless, parseAs, total } from "./headless.ts";

const count = z.number().default(0);
const result = z.object({
  type: z.literal("result"),
  subtype: z.string().optional(),
  is_error: z.boolean().default(false),
  result: z.string().default(""),
  modelUsage: z
    .record(
      z.string(),
      z.object({
        inputTokens: count,
        outputTokens: count,
        cacheReadInputTokens: count,
        cacheCreationInputTokens: count,
      }),
    )
    .default({}),
});
/** With `verbose` set, the result is the last of a list of messages. */
const output = z.preprocess((value) => (Array.isArray(value) ? value.at(-1) : value), result);

/** `claude -p`. The result is the last line of `json` and of `stream-json` output alike. */
export const claude: Headless = {
  command: ["claude", "--print", "--output-format", "json"],
  withoutSubagents: ["--disallowedTools=Agent,Task,Workflow"],
  readReport(stdout) {
    const run = parseAs(stdout.trimEnd().split("\n").at(-1) ?? "", output);
    if (!run) return undefined;
    return {
      text: run.result,
      tokens: total(Object.values(run.modelUsage).flatMap((usage) => Object.values(usage))),
      error: run.is_error ? run.result || run.subtype : undefined,
    };
  },
};
