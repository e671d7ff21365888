import * as z from "zod";

const verdict = z.enum(["PASS", "WARN", "FAIL"]);

const item = z.object({
  name: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  check: z.string().optional(),
  kind: z.enum(["test", "test_file", "type_error", "lint_error", "check"]).optional(),
  reason: z.string().optional(),
  message: z.string().optional(),
});

const items = z.array(item);

const ran = z.object({
  name: z.string(),
  kind: z.enum(["test", "types", "lint", "build", "command"]),
  tests: z.object({ passed: z.number(), failed: z.number(), skipped: z.number() }).optional(),
  partial: z.object({ files: z.number(), of_files: z.number().optional() }).optional(),
  folders: z.number(),
  unaffected: z.number(),
});

/** A proof as a record holds it: without the plain run, and with only the broken users of its scan. */
export const storedProof = z.object({
  overall: verdict,
  ran: z.array(ran),
  broken: items,
  tests: z.object({
    result: verdict,
    silenced: items,
    changed: z.array(item.extend({ before: z.array(z.string()), after: z.array(z.string()) })),
    added: items,
    gone: items,
    allowed: items,
    unchecked: items.default([]),
  }),
  already_failing: items,
  flaky: items,
  gaps: items,
  warnings: items,
  broken_references: z.array(z.object({ file: z.string(), line: z.number(), symbol: z.string() })),
});

/** What the checks showed about a task's change. Its keys are those of `anu check --json`. */
export type StoredProof = z.infer<typeof storedProof>;
