import type { CheckInfo, CheckKind, CheckResult } from "@anu/ci-preflight";
import { itemOfFailure, labelOf } from "../blame/items.ts";
import type { Entry } from "../proof.ts";

function entriesOf(check: CheckResult): Entry[] {
  if (check.result !== "FAIL") {
    const reason = "can no longer fail the project's script";
    return [{ heading: "warnings", kind: "check", name: labelOf(check), reason }];
  }
  const reason = "still fails, but no longer fails the project's script";
  return check.failures.map((failure) => ({
    heading: "silenced",
    ...itemOfFailure(failure, check),
    reason,
  }));
}

/**
 * Names the checks that ANU still runs, but that the project's own script has dropped or now
 * ignores, as with `|| true`. What was already failing there would look green to everyone else.
 */
export function findUnheeded(
  results: CheckResult[],
  oldChecks: CheckInfo[],
  kinds: CheckKind[],
): Entry[] {
  const wasHeeded = new Set(oldChecks.filter(({ isHeeded }) => isHeeded).map(({ id }) => id));
  return results
    .filter(({ id, kind, isHeeded }) => kinds.includes(kind) && wasHeeded.has(id) && !isHeeded)
    .flatMap(entriesOf);
}
