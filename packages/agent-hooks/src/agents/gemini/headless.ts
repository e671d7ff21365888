import { type Headless, total } from "../../headless.ts";
import { fieldsOf, parseFields, textOf } from "../../protocol/payload.ts";

/** Gemini CLI, which is headless when stdin is no terminal. No argument stops its subagents. */
export const headless: Headless = {
  command: ["gemini", "--output-format", "json"],
  withoutSubagents: [],
  readReport(stdout) {
    const run = fieldsOf(parseFields(stdout));
    const { models } = fieldsOf(run.stats);
    const error = textOf(fieldsOf(run.error).message);
    if (typeof run.session_id !== "string" || !(models || error)) return undefined;
    const counts = Object.values(fieldsOf(models)).map((model) => fieldsOf(fieldsOf(model).tokens));
    const tokens = total(counts.map((count) => count.total));
    return { text: textOf(run.response) ?? "", tokens, error };
  },
};
