import * as z from "zod";
import { seconds, section } from "./section.ts";

/** What a gate's failure does: it is recorded as a warning, or it keeps the task from finishing. */
const GATE_MODES = ["warn", "fail"] as const;
export type GateMode = (typeof GATE_MODES)[number];

type CommonKeys = {
  enabled: z.ZodDefault<z.ZodBoolean>;
  mode: z.ZodDefault<z.ZodEnum<{ [Mode in GateMode]: Mode }>>;
  timeout: z.ZodDefault<z.ZodNumber>;
};

function commonKeys(mode: GateMode, timeout: number): CommonKeys {
  return {
    enabled: z.boolean().default(true).describe("Whether the gate runs when a task finishes."),
    mode: z.enum(GATE_MODES).default(mode).describe("Whether a failure only warns, or fails."),
    timeout: seconds(timeout, "How long the whole gate may take."),
  };
}

const count = z.int().positive();
const words = z.array(z.string().min(1));

const impactScanner = section({
  ...commonKeys("warn", 60),
  warn_threshold: count.default(1).describe("How many unchanged users give WARN."),
  block_threshold: count.default(6).describe("How many broken users give BLOCK."),
  max_symbols: count.optional().describe("How many changed exports to follow. Unset: all."),
});

const configuredRunner = section({
  name: z.string().min(1).describe("The runner's name. A detected runner's name replaces it."),
  command: z.string().min(1).describe("A shell command that exits 0 when all is well."),
  directory: z.string().min(1).optional().describe("Where it runs, from the project root."),
});

const ciPreflight = section({
  ...commonKeys("fail", 330),
  timeout_per_runner: seconds(120, "How long one runner may take."),
  timeout_total: seconds(300, "How long all runners together may take."),
  affected_only: z
    .boolean()
    .default(false)
    .describe("Whether the gate runs only the tests that import the change."),
  runners: z.array(configuredRunner).default([]).describe("Commands to add, or to run instead."),
});

const l1Smoketest = section({
  ...commonKeys("fail", 30),
  extra_admissions: words
    .default([])
    .describe("More phrases that admit that the work was not tried."),
});

const unresolvedGate = section({
  ...commonKeys("warn", 30),
  max_in_scope_unresolved: z
    .int()
    .nonnegative()
    .default(3)
    .describe("How many in-scope items a report may leave unresolved."),
});

const goalAssertions = section({
  ...commonKeys("fail", 120),
  timeout: seconds(120, "How long one assertion may take."),
  allowed_commands: words
    .default(["grep", "curl", "cat", "head", "tail", "wc", "jq", "test"])
    .describe("What an assertion may run besides known checks, their scripts and read-only git."),
});

/** The `gates` section, in the order in which results are shown. */
export const gates = section({
  impact_scanner: impactScanner.prefault({}),
  ci_preflight: ciPreflight.prefault({}),
  test_integrity: section(commonKeys("fail", 30)).prefault({}),
  l1_smoketest: l1Smoketest.prefault({}),
  unresolved_gate: unresolvedGate.prefault({}),
  goal_assertions: goalAssertions.prefault({}),
  scope: section(commonKeys("fail", 30)).prefault({}),
});

/** Every gate's settings. */
export type GatesConfig = z.infer<typeof gates>;
/** The name of a gate. */
export type GateName = keyof GatesConfig;
/** The names of all gates. */
export const GATE_NAMES: readonly GateName[] = gates.keyof().options;
