import * as z from "zod";
import { type Headless, parseAs, total } from "./headless.ts";

const event = z.object({
  type: z.string().regex(/^(thread|turn|item)\./),
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  // Cached and reasoning tokens are counted in these two already.
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** `codex exec`, which prints one event a line. */
export const codex: Headless = {
  command: ["codex", "exec", "--json"],
  withoutSubagents: ["--config", "agents.enabled=false"],
  readReport(stdout) {
    const events = stdout.split("\n").flatMap((line) => parseAs(line, event) ?? []);
    if (events.length === 0) return undefined;
    return {
      text: events.findLast(({ item }) => item?.type === "agent_message")?.item?.text ?? "",
      tokens: total(events.flatMap(({ usage }) => Object.values(usage ?? {}))),
      error: events.findLast(({ type }) => type === "turn.failed")?.error?.message,
    };
  },
};
