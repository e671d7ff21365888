import { colour, oneLine } from "@anu/cli-kit";
import type { Check } from "@anu/setup";

const LABELS = { ok: colour.green("ok  "), warn: colour.yellow("WARN"), fail: colour.red("FAIL") };

/** A check on one line, and its fix on the next. */
export function describeCheck(check: Check): string {
  const line = `${LABELS[check.status]}  ${oneLine(`${check.name}: ${check.detail}`, 600)}`;
  return check.status === "ok" ? line : `${line}\n      Fix: ${oneLine(check.fix, 600)}`;
}
