import { oneLine, painted } from "@anu/cli-kit";
import type { Smoke } from "@anu/setup";

/** Each criterion, and whether the plan passed. */
export function describeSmoke({ pass, criteria, workspace }: Smoke): string {
  const lines = criteria.map(
    ({ id, pass, detail }) =>
      `${id.padEnd(6)} ${painted(pass ? "PASS" : "FAIL")}  ${oneLine(detail, 400)}`,
  );
  const kept = workspace ? ` Its markers are in ${workspace}.` : "";
  return `${lines.join("\n")}\n\nThe smoke plan ${pass ? "passed" : "failed"}.${kept}`;
}
