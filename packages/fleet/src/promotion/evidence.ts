import { duration } from "@anu/watchdog-core";
import { GUARD_KINDS, type Guard } from "../audit/guards.ts";

const LEAST_LABELS = 10;

/** A promotion needs a false-positive rate under this. */
export const RATE_LIMIT = 0.1;

/** What is known of a rule or a gate. */
export interface Evidence {
  labels: number;
  wrong: number;
  observedMs: number;
}

/** Why a rule or a gate has not earned its promotion yet; nothing, once it has. */
export function missingEvidence(
  { kind, enabled }: Pick<Guard, "kind" | "enabled">,
  { labels, wrong, observedMs }: Evidence,
): string[] {
  const { observeMs, observeText } = GUARD_KINDS[kind];
  const left = duration(observeMs - observedMs);
  return [
    !enabled && "it is switched off, so it observes nothing",
    observedMs < observeMs && `it must be observed for ${observeText}: ${left} to go`,
    labels < LEAST_LABELS && `it has ${labels} of the ${LEAST_LABELS} labels that it needs`,
    wrong / labels >= RATE_LIMIT &&
      `it was wrong in ${wrong} of ${labels} labelled hits, and must stay under ${RATE_LIMIT * 100}%`,
  ].filter((reason) => reason !== false);
}
