import * as z from "zod";
import type { Failure } from "../result.ts";

const MYPY_ERROR = /^(.+?\.pyi?):(\d+)(?::\d+)*: error: (.*)$/gm;
const MYPY_CODE = / {2}\[([\w-]+)\]$/;

/** The errors in mypy's output. */
export function readMypy(output: string): Failure[] {
  return [...output.matchAll(MYPY_ERROR)].map(([, file, line, text = ""]) => ({
    name: MYPY_CODE.exec(text)?.[1] ?? "error",
    file,
    line: Number(line),
    message: text.replace(MYPY_CODE, ""),
  }));
}

/** Parses output that is one JSON document, or gives `undefined`. */
function parseOutput<T>(text: string, shape: z.ZodType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    // The tool failed before it could report, which its exit code tells.
    return undefined;
  }
}

const diagnostics = z.array(
  z.object({
    file: z.string().optional(),
    severity: z.string(),
    message: z.string(),
    rule: z.string().default("error"),
    range: z.object({ start: z.object({ line: z.number() }) }).optional(),
  }),
);
const pyrightReport = z.object({
  generalDiagnostics: diagnostics,
  typeCompleteness: z.object({ symbols: z.array(z.object({ diagnostics })) }).optional(),
});

/** The errors in pyright's JSON, with those of `--verifytypes`. */
export function readPyright(output: string): Failure[] {
  const report = parseOutput(output.slice(output.search(/^\{$/m)), pyrightReport);
  const ofSymbols = report?.typeCompleteness?.symbols.flatMap((symbol) => symbol.diagnostics);
  const all = [...(report?.generalDiagnostics ?? []), ...(ofSymbols ?? [])];
  return all
    .filter(({ severity }) => severity === "error")
    .map(({ rule, file, range, message }) => ({
      name: rule,
      file: file || undefined,
      line: range && range.start.line + 1,
      message,
    }));
}

const ruffReport = z.array(
  z.object({
    code: z.string().nullable(),
    filename: z.string(),
    message: z.string(),
    location: z.object({ row: z.number() }).nullable(),
  }),
);

/** The violations in ruff's JSON. */
export function readRuff(output: string): Failure[] {
  return (parseOutput(output, ruffReport) ?? []).map(({ code, filename, location, message }) => ({
    name: code ?? "invalid-syntax",
    file: filename,
    line: location?.row,
    message,
  }));
}
